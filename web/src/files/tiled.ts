// Reads the Tiled tilesets and images that are picked or dropped.
import type { Picture } from "../engine/engine";
import { readText } from "./text";

type Members = Record<string, unknown>;

const MAX_BYTES = 16 << 20;
const MAX_SIDE = 16384;
const TILESET = /\.ts[xj]$/i;
const IMAGE = /\.(png|jpe?g|gif|bmp|webp)$/i;

/** By name, the bytes of each tileset and image that was read, for a zip to carry. */
export const ART_FILES = new Map<string, Uint8Array>();

// XML takes the shape of Tiled's JSON, as in tools/cli/tiled/document.c.
const WRAPPERS = ["properties", "wangsets", "terraintypes", "image"];
const LISTS = new Map([
  ["property", "properties"],
  ["tile", "tiles"],
  ["terrain", "terrains"],
  ["wangset", "wangsets"],
  ["wangcolor", "colors"],
  ["wangtile", "wangtiles"],
]);
const IMAGE_KEYS = new Map([
  ["source", "image"],
  ["width", "imagewidth"],
  ["height", "imageheight"],
  ["trans", "transparentcolor"],
]);
/** Collision shapes can be most of a file. */
const UNUSED = ["objectgroup", "animation"];

function addElement(element: Element, own: Members): Members {
  for (const { name, value } of element.attributes) {
    own[(element.tagName === "image" && IMAGE_KEYS.get(name)) || name] = value;
  }
  for (const child of element.children) {
    const list = LISTS.get(child.tagName);
    if (list) ((own[list] ??= []) as Members[]).push(addElement(child, {}));
    else if (WRAPPERS.includes(child.tagName)) addElement(child, own);
    else own[child.tagName] = addElement(child, {});
  }
  return own;
}

function parseXml(text: string): Members {
  const tree = new DOMParser().parseFromString(text, "application/xml");
  const fault = tree.querySelector("parsererror");
  if (fault) throw new Error((fault.querySelector("div") ?? fault).textContent?.trim());
  return addElement(tree.documentElement, {});
}

/** Whether JSON is a tileset, which older Tiled saves as `.json`, and not a recipe. */
export function isTilesetText(text: string): boolean {
  try {
    return Object.hasOwn(JSON.parse(text) as object, "tilewidth");
  } catch {
    return false;
  }
}

export function isArtName(name: string): boolean {
  return TILESET.test(name) || IMAGE.test(name);
}

async function readImage(file: File): Promise<Picture> {
  const exact = { colorSpaceConversion: "none", premultiplyAlpha: "none" } as const;
  const image = await createImageBitmap(file, exact);
  const { width, height } = image;
  if (Math.max(width, height) > MAX_SIDE) throw new Error(`it is over ${MAX_SIDE} pixels a side`);
  const context = new OffscreenCanvas(width, height).getContext("2d")!;
  context.drawImage(image, 0, 0);
  image.close();
  return { data: context.getImageData(0, 0, width, height).data, width, height };
}

/** An image's pixels, or a tileset as JSON. */
export async function readArt(file: File): Promise<Picture | string> {
  if (IMAGE.test(file.name)) return readImage(file);
  if (file.size > MAX_BYTES) throw new Error("a tileset is at most 16 MiB");
  const text = await readText(file);
  const members: unknown = /^\s*\{/.test(text) ? JSON.parse(text) : parseXml(text);
  return JSON.stringify(members, (key, value: unknown) =>
    UNUSED.includes(key) ? undefined : value,
  );
}
