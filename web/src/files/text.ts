// Decodes a file's text.

/** UTF-8, or UTF-16 as Windows tools write it, which the core reads too. */
export async function readText(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isLittle = bytes[0] === 0xff || bytes[1] === 0;
  const isBig = bytes[0] === 0xfe || bytes[0] === 0;
  const encoding = isBig ? "utf-16be" : isLittle ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not text in UTF-8 or UTF-16");
  }
}
