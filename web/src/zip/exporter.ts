// Runs `farwold export`, built for WASI from tools/wasi, and packs what it writes.
import { ConsoleStdout, File, OpenFile, WASI } from "@bjorn3/browser_wasi_shim";
import { Zip, ZipDeflate, ZipPassThrough } from "fflate";
import { Disk, HOME, type Files } from "./disk";
import { checkBytes, MOST_BYTES } from "./limits";

export interface ZipRequest {
  recipe: string;
  /** As for `farwold export`, but for the folder and the inputs. */
  options: string[];
  folder: string;
  /** PNG files, by the name of their input. */
  inputs: Files;
  /** Tilesets and their images, by file name. */
  art: Files;
}

export interface Zipped {
  zip: Blob;
  /** The program's notes, and the numbers to type into the engine. */
  printed: string;
}

/** `done` runs from 0 to 1 in each stage. */
export type OnProgress = (stage: string, done: number) => void;

function pack(files: Files, onProgress: OnProgress): Blob {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  const zip = new Zip((fault, part) => {
    if (fault) throw fault;
    parts.push(part);
  });
  const total = [...files.values()].reduce((sum, { length }) => sum + length, 0);
  let done = 0;
  for (const [path, bytes] of files) {
    const entry = /\.png$/i.test(path)
      ? new ZipPassThrough(path)
      : new ZipDeflate(path, { level: 1 });
    zip.add(entry);
    entry.push(bytes, true);
    onProgress("Packing the zip", (done += bytes.length) / total);
  }
  zip.end();
  return new Blob(parts, { type: "application/zip" });
}

/** Gives the exit status. */
async function run(
  module: WebAssembly.Module,
  wasi: WASI,
  onProgress: OnProgress,
  mostBytes: number,
): Promise<number> {
  const calls = wasi.wasiImport as Record<string, (...given: number[]) => number>;
  const memory = (): DataView => new DataView(wasi.inst.exports.memory.buffer);
  let written = 0;
  const instance = await WebAssembly.instantiate(module, {
    host: {
      progress: (isMeasuring: number, done: number) =>
        onProgress(isMeasuring ? "Measuring the heights" : "Writing the files", done),
    },
    wasi_snapshot_preview1: {
      ...calls,
      // The library counts UTF-16 units here, and then writes UTF-8.
      args_sizes_get(count: number, bytes: number): number {
        memory().setUint32(count, wasi.args.length, true);
        memory().setUint32(bytes, new TextEncoder().encode(wasi.args.join()).length + 1, true);
        return 0;
      },
      fd_write(descriptor: number, pieces: number, count: number, result: number): number {
        const status = calls.fd_write(descriptor, pieces, count, result);
        checkBytes((written += memory().getUint32(result, true)), mostBytes);
        return status;
      },
    },
  });
  return wasi.start(instance as Parameters<WASI["start"]>[0]);
}

export async function exportZip(
  module: WebAssembly.Module,
  { recipe, options, folder, inputs, art }: ZipRequest,
  onProgress: OnProgress,
  mostBytes = MOST_BYTES,
): Promise<Zipped> {
  const disk = new Disk(HOME + folder, art);
  // No tileset or image has a name without an extension.
  disk.add(`${HOME}text`, new TextEncoder().encode(recipe));
  const words = ["export", `${HOME}text`, ...options, "-o", HOME + folder];
  [...inputs].forEach(([name, png], index) => {
    disk.add(`input${index}`, png);
    words.push(`--input=${name}=input${index}`);
  });
  const lines: string[] = [];
  const output = ConsoleStdout.lineBuffered((line) => lines.push(line.replaceAll(HOME, "")));
  const streams = [new OpenFile(new File([])), output, output];
  const wasi = new WASI(words, [], [...streams, disk], { debug: false });
  const status = await run(module, wasi, onProgress, mostBytes);
  const printed = lines.join("\n");
  if (status !== 0) throw new Error(printed);
  return { zip: pack(disk.results(), onProgress), printed };
}
