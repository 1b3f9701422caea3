// A worker: runs one request at a time on its own instance of the core.
import { FarwoldError } from "../../../bindings/wasm/src/error";
import { Farwold } from "../../../bindings/wasm/src/farwold";
import type { Art } from "./engine";
import type { Reply, Request } from "./messages";
import { Service } from "./service";

/** The buffers of a result that is a typed array, or an object of them. */
function buffersOf(result: unknown): Transferable[] {
  const parts: unknown[] = ArrayBuffer.isView(result) ? [result] : Object.values(result ?? {});
  return parts.filter((part) => ArrayBuffer.isView(part)).map((part) => part.buffer as ArrayBuffer);
}

function failure(error: unknown): Reply {
  if (!(error instanceof FarwoldError)) {
    return { error: `The generator stopped on this recipe (${String(error)}).`, isFatal: true };
  }
  return error.status === "memory"
    ? { error: "This recipe needs more memory than the studio allows.", isFatal: true }
    : { error: error.message, isFatal: false };
}

async function serve(starting: Promise<Service>, { method, parameters }: Request): Promise<void> {
  try {
    const service = await starting;
    if (parameters[0]) await service.prepare(parameters[0]);
    const result = (service[method] as (...given: unknown[]) => unknown).apply(service, parameters);
    postMessage({ result } satisfies Reply, { transfer: buffersOf(result) });
  } catch (error) {
    postMessage(failure(error));
  }
}

onmessage = (first: MessageEvent<WebAssembly.Module>) => {
  const starting = Farwold.create(first.data).then((farwold) => new Service(farwold));
  // A request may wait for storage, and the next must not overtake it.
  let served = Promise.resolve();
  onmessage = ({ data }: MessageEvent<Request | Art>) => {
    served = served.then(() =>
      data instanceof Map ? starting.then((own) => own.addArt(data)) : serve(starting, data),
    );
  };
};
