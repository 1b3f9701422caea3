// Writes a snapshot into a link's fragment, which no server sees, and reads one as untrusted input.
import { invalidField, newDocument, type Snapshot, type StudioDocument } from "./document";

const MAX_RECIPE_BYTES = 1 << 20;
const TOO_LARGE = "its recipe is over 1 MiB";
/** Deflate grows a thousandfold at most, so a slice this small never takes much memory. */
const SLICE = 1024;

async function pack(text: string): Promise<string> {
  const plain = new Blob([text]);
  if (plain.size > MAX_RECIPE_BYTES) throw new Error(TOO_LARGE);
  const packed = new Response(plain.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Null if the text would be too long. */
async function unpack(packed: string): Promise<string | null> {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  let at = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(stream) {
      if (at >= binary.length) return stream.close();
      stream.enqueue(Uint8Array.from(binary.slice(at, (at += SLICE)), (c) => c.charCodeAt(0)));
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  for (let bytes = 0; ;) {
    const { done, value } = await reader.read();
    if (done) return text + decoder.decode();
    bytes += value.length;
    if (bytes > MAX_RECIPE_BYTES) return reader.cancel().then(() => null);
    text += decoder.decode(value, { stream: true });
  }
}

export async function writeLink({
  text,
  seed,
  camera,
  pose,
  mode,
  sheet,
  channel,
  level,
}: Snapshot): Promise<string> {
  const parts = new URLSearchParams({ seed });
  if (camera) parts.set("view", [camera.x, camera.y, camera.step].join("_"));
  if (pose) parts.set("pose", [pose.heading, pose.pitch, pose.altitude].join("_"));
  if (mode !== "map") parts.set("mode", mode);
  if (sheet) parts.set("sheet", sheet);
  if (channel !== null) parts.set("channel", channel);
  if (level) parts.set("level", String(level));
  // Last, so that its checksum gives away a link that was cut short.
  parts.set("recipe", await pack(text));
  return new URL(`#${parts}`, location.href).href;
}

function readNumber(text = ""): number {
  return text.trim() === "" ? NaN : Number(text);
}

/** Throws an Error whose message completes "The link cannot be opened: ". */
export async function readLink(fragment: string): Promise<StudioDocument> {
  const parts = new URLSearchParams(fragment.slice(1));
  const text = await unpack(parts.get("recipe") ?? "").catch(() => {
    throw new Error("its recipe is missing, damaged or cut short");
  });
  if (text === null) throw new Error(TOO_LARGE);
  const triple = (name: string): number[] =>
    [0, 1, 2].map((index) => readNumber(parts.get(name)?.split("_", 3)[index]));
  const [[x, y, step], [heading, pitch, altitude]] = [triple("view"), triple("pose")];
  const doc: StudioDocument = {
    ...newDocument(text, "shared.json", parts.get("seed") ?? undefined),
    unsaved: true,
    camera: parts.has("view") ? { x, y, step } : null,
    pose: parts.has("pose") ? { heading, pitch, altitude } : null,
    mode: (parts.get("mode") ?? "map") as StudioDocument["mode"],
    sheet: parts.get("sheet") || null,
    channel: parts.get("channel"),
    level: readNumber(parts.get("level") ?? "0"),
  };
  const part = invalidField(doc);
  if (part) throw new Error(`its ${part} is not valid`);
  return doc;
}
