// A worker that makes one zip. Only it loads the exporter.
import moduleUrl from "../../../build/wasm/exporter.wasm?url";
import { messageOf } from "../shell/latest";
import { exportZip, type Zipped, type ZipRequest } from "./exporter";

export type ZipReply = { stage: string; done: number } | Zipped | { error: string };

const reply = (message: ZipReply): void => postMessage(message);

async function serve(request: ZipRequest): Promise<Zipped> {
  const response = await fetch(moduleUrl);
  if (!response.ok) throw new Error("The exporter could not be loaded. Reload the page.");
  const module = await WebAssembly.compile(await response.arrayBuffer());
  return exportZip(module, request, (stage, done) => reply({ stage, done }));
}

onmessage = ({ data }: MessageEvent<ZipRequest>) =>
  void serve(data).then(reply, (fault) => reply({ error: messageOf(fault) }));
