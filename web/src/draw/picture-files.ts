// Reads, stores and saves the pictures of inputs.
import type { WorldHandle } from "../engine/engine";
import { inputsOf, nameOfPicture, readPicture, WHITE, withPictures } from "../engine/pictures";
import type { Greys, Stored } from "../engine/pictures";
import { download } from "../files/download";
import { entries } from "../files/storage";

const MAX_SIDE = 4096;
/** A picture that no stored work names is kept this long, for Undo. */
const KEPT_MS = 7 * 24 * 3600 * 1000;
/** Where a PNG's header has its bits to a sample. */
const PNG_DEPTH_AT = 24;

/** As tools/cli/png_input.c: the brightness, times the opacity. */
function toGreys(width: number, height: number, samples: ArrayLike<number>, white: number): Greys {
  const channels = samples.length / (width * height);
  const data = new Uint16Array(width * height).map((_, pixel) => {
    const at = pixel * channels;
    const grey =
      channels < 3
        ? samples[at]
        : 0.2126 * samples[at] + 0.7152 * samples[at + 1] + 0.0722 * samples[at + 2];
    const opacity = channels % 2 ? 1 : samples[at + channels - 1] / white;
    return Math.round((grey / white) * opacity * WHITE);
  });
  return { width, height, data };
}

export async function readGreys(file: File): Promise<Greys> {
  const exact = { colorSpaceConversion: "none", premultiplyAlpha: "none" } as const;
  const image = await createImageBitmap(file, exact).catch(() => {
    throw new Error(`${file.name} is not a picture that this browser can read.`);
  });
  const { width, height } = image;
  if (Math.max(width, height) > MAX_SIDE) {
    throw new Error(
      `${file.name} is ${width} × ${height} pixels; the studio takes up to ${MAX_SIDE} a side.`,
    );
  }
  const { decode, hasPngSignature } = await import("fast-png");
  const bytes = new Uint8Array(await file.arrayBuffer());
  // A canvas would keep only 8 of the 16 bits.
  if (hasPngSignature(bytes) && bytes[PNG_DEPTH_AT] === 16) {
    return toGreys(width, height, decode(bytes).data, WHITE);
  }
  const context = new OffscreenCanvas(width, height).getContext("2d")!;
  context.drawImage(image, 0, 0);
  return toGreys(width, height, context.getImageData(0, 0, width, height).data, 255);
}

/** Returns its name. */
export async function storePicture({ width, height, data }: Greys): Promise<string> {
  const greys = { width, height, data: data.slice() };
  const stored: Stored = { ...greys, file: nameOfPicture(greys), time: Date.now() };
  await withPictures("readwrite", (store) => store.put(stored)).catch(() => {
    throw new Error("This browser's storage is full or turned off, so it cannot hold a picture.");
  });
  return stored.file;
}

export async function discardPicture(file: string): Promise<void> {
  await withPictures("readwrite", (store) => store.delete(file));
}

export async function discardOldPictures(): Promise<void> {
  const before = IDBKeyRange.upperBound(Date.now() - KEPT_MS);
  const old = await withPictures("readonly", (store) => store.index("time").getAllKeys(before));
  const texts = entries().map(({ text }) => text);
  for (const file of old as string[]) {
    if (!texts.some((text) => text.includes(file))) await discardPicture(file);
  }
}

/** The recipe's pictures as 16-bit PNGs, by the name of their input. */
export async function pictureFiles(text: string): Promise<Map<string, Uint8Array<ArrayBuffer>>> {
  const files = new Map<string, Uint8Array<ArrayBuffer>>();
  for (const { name, file } of inputsOf(text)) {
    const picture = file && (await readPicture(file));
    if (!picture) continue;
    const { encode } = await import("fast-png");
    const { width, height, data } = picture;
    files.set(
      name,
      encode({ width, height, data, depth: 16, channels: 1 }) as Uint8Array<ArrayBuffer>,
    );
  }
  return files;
}

/** The file of each input that has its picture in this world, by the input's name. */
export function suppliedPictures({ text, info }: WorldHandle): Map<string, string> {
  const isSupplied = (name: string): boolean =>
    info.inputs.some((input) => input.name === name && input.flags.includes("supplied"));
  return new Map(
    inputsOf(text).flatMap(({ name, file }) => (file && isSupplied(name) ? [[name, file]] : [])),
  );
}

export async function savePictures(text: string): Promise<void> {
  const files = await pictureFiles(text);
  for (const { name, file } of inputsOf(text)) {
    const bytes = files.get(name);
    if (file && bytes) download(new Blob([bytes], { type: "image/png" }), file);
    files.delete(name);
  }
}
