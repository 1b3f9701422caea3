// One instance of the module, and the temporary memory and callbacks of a call into it.
import { FarwoldError } from "./error.js";
import type { Exports } from "./exports.js";
import { readText, type Fields, type Readable, type Struct } from "./layout.js";
import * as api from "./headers.js";
import type { Finding, Proceed } from "./types.js";

const MAX_BYTES = 2 ** 31;
const FIRST_LIST_CAPACITY = 4096;

const encoder = new TextEncoder();

/** The memory of one call, which is freed when the call ends. */
export class Frame {
  readonly c: Exports;
  /** What the `report` callback has been given. */
  readonly findings: Finding[] = [];
  readonly #blocks: number[] = [];
  #view: DataView | undefined;
  #error = 0;
  #proceed: Proceed | undefined;
  #thrown: { reason: unknown } | undefined;

  constructor(c: Exports) {
    this.c = c;
  }

  get view(): DataView {
    const { buffer } = this.c.memory;
    return this.#view?.buffer === buffer ? this.#view : (this.#view = new DataView(buffer));
  }

  allocate(bytes: number): number {
    const block = bytes < MAX_BYTES ? this.c.malloc(Math.max(bytes, 1)) : 0;
    if (!block) {
      throw new FarwoldError("memory", `out of memory for ${bytes} bytes; ask for less at once`);
    }
    this.#blocks.push(block);
    return block;
  }

  release(): void {
    this.#blocks.forEach((block) => this.c.free(block));
  }

  /** A window on the memory, good until the next allocation or call. */
  bytes(at: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.c.memory.buffer, at, length);
  }

  putBytes(source: ArrayBufferView): number {
    const at = this.allocate(source.byteLength);
    this.bytes(at, source.byteLength).set(bytesOf(source));
    return at;
  }

  putText(text: string): number {
    if (text.includes("\0")) {
      throw new FarwoldError("argument", `${JSON.stringify(text)} holds a zero character`);
    }
    return this.putBytes(encoder.encode(`${text}\0`));
  }

  put<T>(layout: Struct<T>, value: NoInfer<Fields<T>>): number {
    return this.putAll(layout, [value]);
  }

  putAll<T>(layout: Struct<T>, values: NoInfer<Fields<T>>[]): number {
    const at = this.allocate(layout.size * values.length);
    this.bytes(at, layout.size * values.length).fill(0);
    values.forEach((value, i) => layout.write(this.view, at + i * layout.size, value));
    return at;
  }

  get<T>(layout: Readable<T>, at: number): T {
    return layout.read(this.view, at);
  }

  text(at: number): string {
    return readText(this.view, at);
  }

  /** Runs a function that takes a fwl_error, and throws if it fails. */
  check(call: (error: number) => number): void {
    this.#error ||= this.allocate(api.error.size);
    const failed = call(this.#error) !== 0;
    if (this.#thrown) {
      throw this.#thrown.reason;
    }
    const { status, message } = failed
      ? this.get(api.error, this.#error)
      : { status: "ok" as const };
    if (status !== "ok") {
      if (status === "recipe" && !this.findings.some(({ severity }) => severity === "error")) {
        this.report(this.#error);
      }
      throw new FarwoldError(status, message, this.findings);
    }
  }

  /** The same for a function that writes its result through a pointer. */
  result<T>(layout: Readable<T>, call: (result: number, error: number) => number): T {
    const at = this.allocate(layout.size);
    this.check((error) => call(at, error));
    return this.get(layout, at);
  }

  /** The same for a function that fills a struct whose `size` must be set. */
  filled<T>(layout: Struct<T>, call: (result: number, error: number) => number): T {
    return this.filler(layout)(call);
  }

  /** `filled` for many calls, which share one struct. */
  filler<T>(layout: Struct<T>): (call: (result: number, error: number) => number) => T {
    const at = this.put(layout, {});
    return (call) => {
      this.check((error) => call(at, error));
      return this.get(layout, at);
    };
  }

  /** The same for a function that fills a fwl_list, asking again if that was too short. */
  list<T>(
    layout: Readable<T>,
    call: (list: number, error: number) => number,
    { capacity = FIRST_LIST_CAPACITY, limit = Infinity } = {},
  ): T[] {
    const elements = this.allocate(capacity * layout.size);
    const at = this.put(api.list, { elementSize: layout.size, elements, capacity });
    this.check((error) => call(at, error));
    const { count } = this.get(api.list, at);
    if (count > limit) {
      throw new FarwoldError("argument", `found ${count}, which is over the limit of ${limit}`);
    }
    if (count > capacity) {
      return this.list(layout, call, { capacity: count });
    }
    const view = this.view;
    return Array.from({ length: count }, (_, i) => layout.read(view, elements + i * layout.size));
  }

  /** The pointer to give the library so that it calls `proceed`. */
  watch(proceed: Proceed | undefined): number {
    this.#proceed = proceed;
    return proceed ? this.c.bridge_proceed() : 0;
  }

  // An exception must not unwind the C stack, so it cancels the call and is thrown afterwards.
  proceed(progress: number): number {
    try {
      return this.#proceed?.(progress) === false ? 0 : 1;
    } catch (reason) {
      this.#thrown = { reason };
      return 0;
    }
  }

  report(at: number): void {
    const { status, line, column, path, cause } = this.get(api.error, at);
    this.findings.push({
      severity: status === "ok" ? "warning" : "error",
      line,
      column,
      path,
      cause,
    });
  }
}

export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export class Core {
  #exports!: Exports;
  #frame: Frame | undefined;

  static async create(module: WebAssembly.Module): Promise<Core> {
    const core = new Core();
    const host = {
      report: (_user: number, finding: number) => core.#frame?.report(finding),
      proceed: (_user: number, progress: number) => core.#frame?.proceed(progress),
    };
    core.#exports = (await WebAssembly.instantiate(module, { host })).exports as unknown as Exports;
    return core;
  }

  get memoryBytes(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  run<T>(work: (frame: Frame, c: Exports) => T): T {
    if (this.#frame) {
      throw new FarwoldError("argument", "a callback must not call the library");
    }
    const frame = (this.#frame = new Frame(this.#exports));
    try {
      return work(frame, this.#exports);
    } finally {
      this.#frame = undefined;
      frame.release();
    }
  }
}
