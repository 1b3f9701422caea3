// The pictures of a recipe's inputs. The browser's database keeps each under a name made from its
// pixels, and a comment after the input's name says which it has. So the text alone tells worlds
// apart, and undoing an edit of it brings back a picture.
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import type { Raster } from "./engine";

export const WHITE = 65535;
const STORE = "pictures";
const COMMENT = /^ *\/\* (input-[0-9a-f]{16}\.png) \*\//;
/** Of decoded pictures, besides those of the latest recipe. */
const SPARE_RASTERS = 4;

/** Grey, with north at the top. */
export interface Greys {
  width: number;
  height: number;
  data: Uint16Array;
}

export interface Stored extends Greys {
  file: string;
  /** In milliseconds since 1970. */
  time: number;
}

export interface Input {
  field: string;
  name: string;
  /** Its picture's name, if it has one. */
  file: string | undefined;
  /** Where the comment is, or would be. */
  from: number;
  to: number;
}

export function inputsOf(text: string): Input[] {
  const tree = text.includes('"input"') && parseTree(text, [], { allowTrailingComma: true });
  const fields = (tree && findNodeAtLocation(tree, ["fields"])?.children) || [];
  return fields.flatMap(({ children: [key, value] = [] }) => {
    const name = value && findNodeAtLocation(value, ["input"]);
    if (name?.type !== "string") return [];
    const from = name.offset + name.length;
    const [comment = "", file] = COMMENT.exec(text.slice(from)) ?? [];
    return { field: `${key.value}`, name: `${name.value}`, file, from, to: from + comment.length };
  });
}

export function isPictureName(file: string): boolean {
  return /^input-[0-9a-f]{16}\b.*\.png$/.test(file);
}

/** Two 32-bit hashes in the manner of FNV-1a, since `crypto.subtle` needs HTTPS. */
export function nameOfPicture({ width, data }: Greys): string {
  let [a, b] = [0x811c9dc5 ^ width, 0x9e3779b9];
  for (const grey of data) {
    a = Math.imul(a ^ grey, 0x01000193);
    b = Math.imul(b ^ grey ^ (a >>> 15), 0x85ebca6b);
  }
  return `input-${[a, b].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("")}.png`;
}

let database: Promise<IDBDatabase> | undefined;

/** Resolves once the change, if any, is written. */
export async function withPictures<Result>(
  mode: IDBTransactionMode,
  use: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("farwold");
    request.onupgradeneeded = () =>
      request.result.createObjectStore(STORE, { keyPath: "file" }).createIndex("time", "time");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error!);
  });
  const transaction = (await database).transaction(STORE, mode);
  const request = use(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error!);
  });
}

/** Undefined if the browser does not have it, or forbids storage. */
export function readPicture(file: string): Promise<Stored | undefined> {
  const reading = withPictures("readonly", (store) => store.get(file) as IDBRequest<Stored>);
  return reading.catch(() => undefined);
}

/** The most recently used last. */
const rasters = new Map<string, Raster>();

/** The values that the program reads from the same picture. */
function toRaster({ width, height, data }: Greys): Raster {
  const values = new Float32Array(data.length);
  data.forEach((grey, at) => {
    values[(height - 1 - Math.floor(at / width)) * width + (at % width)] = grey / WHITE;
  });
  return { columns: width, rows: height, values };
}

/** The `rasters` with which to create this recipe's world. */
export async function rastersOf(text: string): Promise<Record<string, Raster>> {
  const found: [string, Raster][] = [];
  for (const { name, file } of text.includes("/* input-") ? inputsOf(text) : []) {
    if (!file) continue;
    const picture = rasters.has(file) ? undefined : await readPicture(file);
    const raster = picture ? toRaster(picture) : rasters.get(file);
    if (!raster) continue;
    rasters.delete(file);
    rasters.set(file, raster);
    found.push([name, raster]);
  }
  for (const old of [...rasters.keys()].slice(0, -SPARE_RASTERS - found.length))
    rasters.delete(old);
  return Object.fromEntries(found);
}
