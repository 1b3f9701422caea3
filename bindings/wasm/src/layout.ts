// Reads and writes C values in the module's memory, laid out as clang does for wasm32.
import { FarwoldError } from "./error.js";

/** A C type. A memory's buffer is replaced whenever it grows, so a view must be fresh. */
export interface Readable<T> {
  size: number;
  align: number;
  read(view: DataView, at: number): T;
}

export interface Layout<T> extends Readable<T> {
  write(view: DataView, at: number, value: T, name: string): void;
}

export type ValueOf<L> = L extends Readable<infer T> ? T : never;

function checked<T>(value: T, isValid: boolean, name: string, wanted: string): T {
  if (!isValid) {
    throw new FarwoldError("argument", `${name} must be ${wanted}, not ${String(value)}`);
  }
  return value;
}

function whole(value: number, least: number, most: number, name: string): number {
  const isValid = Number.isInteger(value) && value >= least && value <= most;
  return checked(value, isValid, name, `a whole number from ${least} to ${most}`);
}

export function checkedU64(value: bigint, name: string): bigint {
  return checked(value, BigInt.asUintN(64, value) === value, name, "from 0 to 2^64 - 1");
}

export const u32: Layout<number> = {
  size: 4,
  align: 4,
  read: (view, at) => view.getUint32(at, true),
  write: (view, at, value, name) => view.setUint32(at, whole(value, 0, 2 ** 32 - 1, name), true),
};

export const pointer = u32;

export const i32: Layout<number> = {
  ...u32,
  read: (view, at) => view.getInt32(at, true),
  write: (view, at, value, name) =>
    view.setInt32(at, whole(value, -(2 ** 31), 2 ** 31 - 1, name), true),
};

export const u64: Layout<bigint> = {
  size: 8,
  align: 8,
  read: (view, at) => view.getBigUint64(at, true),
  write: (view, at, value, name) => view.setBigUint64(at, checkedU64(value, name), true),
};

function safeInteger(least: number): Layout<number> {
  return {
    ...u64,
    read: (view, at) => Number(view.getBigInt64(at, true)),
    write: (view, at, value, name) =>
      view.setBigInt64(at, BigInt(whole(value, least, Number.MAX_SAFE_INTEGER, name)), true),
  };
}

/** 64-bit integers that a JavaScript number holds exactly. */
export const count = safeInteger(0);
export const offset = safeInteger(Number.MIN_SAFE_INTEGER);

export const f32: Layout<number> = {
  ...u32,
  read: (view, at) => view.getFloat32(at, true),
  write: (view, at, value) => view.setFloat32(at, value, true),
};

export const f64: Layout<number> = {
  ...u64,
  read: (view, at) => view.getFloat64(at, true),
  write: (view, at, value, name) =>
    view.setFloat64(at, checked(value, typeof value === "number", name, "a number"), true),
};

type Tuple<T, Length extends number> = Length extends 2
  ? [T, T]
  : Length extends 3
    ? [T, T, T]
    : Length extends 4
      ? [T, T, T, T]
      : T[];

export function array<T, Length extends number>(
  element: Layout<T>,
  length: Length,
): Layout<Tuple<T, Length>> {
  const { size, align } = element;
  return {
    size: size * length,
    align,
    read: (view, at) =>
      Array.from({ length }, (_, i) => element.read(view, at + size * i)) as Tuple<T, Length>,
    write(view, at, values, name) {
      for (let i = 0; i < length; i++) {
        element.write(view, at + size * i, values[i], `${name}[${i}]`);
      }
    },
  };
}

/** The constants of a C enumeration, by their names. */
type Constants<Name extends string> = Readonly<Record<Name, number>>;

function namesOf<Name extends string>(constants: Constants<Name>): Name[] {
  return Object.keys(constants) as Name[];
}

/** A C enumeration, as the names of its constants. */
export function choice<Name extends string>(constants: Constants<Name>): Layout<Name> {
  const names = namesOf(constants);
  const byValue: Name[] = [];
  names.forEach((name) => (byValue[constants[name]] = name));
  return {
    ...u32,
    read: (view, at) => byValue[u32.read(view, at)],
    write(view, at, value, name) {
      checked(value, names.includes(value), name, `one of ${names.join(", ")}`);
      u32.write(view, at, constants[value], name);
    },
  };
}

/** The bits whose names are true in `options`. */
export function packFlags<Name extends string>(
  bits: Constants<Name>,
  options: { [K in NoInfer<Name>]?: boolean },
): number {
  return namesOf(bits).reduce((flags, name) => (options[name] ? flags | bits[name] : flags), 0);
}

export function unpackFlags<Name extends string>(bits: Constants<Name>, flags: number): Name[] {
  return namesOf(bits).filter((name) => flags & bits[name]);
}

export function hex(value: bigint): string {
  return value.toString(16).padStart(16, "0");
}

export const id: Layout<string> = {
  size: 16,
  align: 8,
  read: (view, at) => hex(u64.read(view, at)) + hex(u64.read(view, at + 8)),
  write(view, at, value, name) {
    checked(value, /^[0-9a-f]{32}$/i.test(value), name, "32 hexadecimal digits");
    u64.write(view, at, BigInt(`0x${value.slice(0, 16)}`), name);
    u64.write(view, at + 8, BigInt(`0x${value.slice(16)}`), name);
  },
};

const LONGEST_NAME = 32;
const decoder = new TextDecoder();

/** The string at an address; empty for NULL. */
export function readText(view: DataView, at: number): string {
  if (!at) return "";
  // Most are short names in ASCII, for which a browser's decoder is slow to start.
  let name = "";
  for (let code; name.length < LONGEST_NAME && (code = view.getUint8(at + name.length)) < 0x80;) {
    if (code === 0) return name;
    name += String.fromCharCode(code);
  }
  const bytes = new Uint8Array(view.buffer, at);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}

function readOnly<T>(size: number, align: number, read: Layout<T>["read"]): Layout<T> {
  return {
    size,
    align,
    read,
    write(_view, _at, _value, name) {
      throw new TypeError(`only the library writes ${name}`);
    },
  };
}

/** A `const char *` that the library sets. */
export const text = readOnly(4, 4, (view, at) => readText(view, u32.read(view, at)));

export function chars(length: number): Layout<string> {
  return readOnly(length, 1, readText);
}

/** A field that is left out stays zero, which means its default. */
export type Fields<T> = { [K in keyof T]?: T[K] | undefined };

export interface Struct<T> extends Readable<T> {
  write(view: DataView, at: number, value: Fields<T>): void;
}

function roundUp(value: number, align: number): number {
  return Math.ceil(value / align) * align;
}

/** A struct with these fields in this order, the first of them at `start` or after. */
export function struct<T>(layouts: { [K in keyof T]: Layout<T[K]> }, start = 0): Struct<T> {
  let end = start;
  const fields = Object.entries<Layout<unknown>>(layouts).map(([name, layout]) => {
    const place = roundUp(end, layout.align);
    end = place + layout.size;
    return { name, layout, place };
  });
  const align = Math.max(...fields.map(({ layout }) => layout.align));
  return {
    size: roundUp(end, align),
    align,
    read(view, at) {
      const value: Record<string, unknown> = {};
      for (const { name, layout, place } of fields) {
        value[name] = layout.read(view, at + place);
      }
      return value as T;
    },
    write(view, at, value) {
      for (const { name, layout, place } of fields) {
        const given = (value as Record<string, unknown>)[name];
        if (given !== undefined) {
          layout.write(view, at + place, given, name);
        }
      }
    },
  };
}

/** A struct that starts with its own `size`, which writing sets. */
export function sized<T>(layouts: { [K in keyof T]: Layout<T[K]> }): Struct<T> {
  const rest = struct(layouts, u32.size);
  return {
    ...rest,
    write(view, at, value) {
      u32.write(view, at, rest.size, "size");
      rest.write(view, at, value);
    },
  };
}
