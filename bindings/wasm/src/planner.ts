// Says which chunks to build, show and drop round some viewers.
import type { Core, Frame } from "./core.js";
import { FarwoldError } from "./error.js";
import type { Exports } from "./exports.js";
import * as api from "./headers.js";
import { checkedU64, u32 } from "./layout.js";
import type { PlannedChunk, PlannerInfo, PlannerOptions, Viewer } from "./mesh-types.js";
import type { Area } from "./types.js";

export class Planner {
  readonly #core: Core;
  #pointer: number;

  /** @internal */
  constructor(core: Core, options: PlannerOptions) {
    this.#core = core;
    this.#pointer = core.run((frame, c) => {
      const at = frame.put(api.plannerOptions, { ...options, allocator: 0 });
      return frame.result(u32, (...rest) => c.fwl_planner_create(at, ...rest));
    });
  }

  get info(): PlannerInfo {
    return this.#run((frame, c) => {
      const info = frame.filled(api.plannerInfo, (...rest) =>
        c.fwl_planner_get_info(this.#pointer, ...rest),
      );
      return { ...info, isSettled: info.isSettled !== 0, isShort: info.isShort !== 0 };
    });
  }

  /** Plans a frame, `seconds` after the last. */
  update(viewers: readonly Viewer[], seconds: number): PlannedChunk[] {
    return this.#run((frame, c) => {
      const at = frame.putAll(api.viewer, [...viewers]);
      return frame.list(
        api.chunk,
        (...rest) => c.fwl_planner_update(this.#pointer, at, viewers.length, seconds, ...rest),
        { capacity: c.fwl_planner_slots(this.#pointer) },
      );
    });
  }

  /** Says that a chunk's job has ended, and how many bytes are kept for it: 0 if none. */
  finish(slot: number, bytes: number): void {
    this.#run((frame, c) => {
      const kept = checkedU64(BigInt(Math.ceil(bytes)), "bytes");
      frame.check((error) => c.fwl_planner_finish(this.#pointer, slot, kept, error));
    });
  }

  /** Has the chunks that touch an area built again. Default: all. */
  refresh(area?: Area): void {
    this.#run((frame, c) => {
      const at = area ? frame.put(api.area, area) : 0;
      frame.check((error) => c.fwl_planner_refresh(this.#pointer, at, error));
    });
  }

  /** Frees the planner's memory, which the garbage collector does not. */
  destroy(): void {
    this.#core.run((_, c) => c.fwl_planner_destroy(this.#pointer));
    this.#pointer = 0;
  }

  #run<T>(work: (frame: Frame, c: Exports) => T): T {
    if (!this.#pointer) {
      throw new FarwoldError("argument", "this planner has been destroyed");
    }
    return this.#core.run(work);
  }
}
