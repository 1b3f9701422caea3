// Makes a zip in a worker of its own, which ends with the job.
import type { OnProgress, Zipped, ZipRequest } from "./exporter";
import type { ZipReply } from "./worker";

export function makeZip(
  request: ZipRequest,
  signal: AbortSignal,
  onProgress: OnProgress,
): Promise<Zipped> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  return new Promise<Zipped>((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason as Error));
    worker.onerror = () => reject(new Error("The exporter could not be loaded. Reload the page."));
    worker.onmessage = ({ data }: MessageEvent<ZipReply>) => {
      if ("error" in data) reject(new Error(data.error));
      else if ("zip" in data) resolve(data);
      else if (!signal.aborted) onProgress(data.stage, data.done);
    };
    worker.postMessage(request);
  }).finally(() => worker.terminate());
}
