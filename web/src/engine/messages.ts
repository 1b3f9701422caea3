// What passes between the page and a worker. A worker's first message is the compiled module.
// After it come requests, and the `Art` that is added, which has no reply.
import type { Source } from "./engine";
import type { Service } from "./service";

export type Method = Exclude<keyof Service, "addArt" | "prepare">;

export interface Request {
  method: Method;
  parameters: [source?: Source, ...rest: unknown[]];
}

export type Reply =
  | { result: unknown }
  /** `isFatal`: the worker trapped or filled its memory, and must be replaced. */
  | { error: string; isFatal: boolean };
