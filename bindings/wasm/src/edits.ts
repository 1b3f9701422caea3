// Changes on top of a world, and their saved bytes.
import type { Core, Frame } from "./core.js";
import { FarwoldError } from "./error.js";
import type { Exports } from "./exports.js";
import * as api from "./headers.js";
import { u32, u64 } from "./layout.js";
import { find } from "./sampling.js";
import type { Area } from "./types.js";

/** All that lies within `radius` of a box of `halfSize`. */
interface Shape {
  x: number;
  y: number;
  radius?: number;
  halfSize?: readonly [number, number];
}

interface Solid extends Omit<Shape, "halfSize"> {
  /** Left out on a ring. */
  z?: number;
  halfSize?: readonly [number, number, number?];
}

/** As fwl_edit, with tiles and materials by name. */
export type Edit =
  | (Shape & { type: "raise" | "level"; height: number; falloff?: number })
  | (Solid & { type: "dig" })
  | (Solid & { type: "fill"; tile: string })
  | (Shape & { type: "tile" | "ground_tile"; tile: string; level?: number })
  | (Shape & { type: "material"; material: string; falloff?: number })
  | { type: "remove"; id: string };

/** A square of 256 units, by which edits are saved. */
export interface EditRegion {
  column: number;
  row: number;
}

/** @internal */
export interface EditedWorld {
  core: Core;
  /** The pointers of the world and its context. It throws once they are destroyed. */
  pointers(): { world: number; context: number };
}

export class Edits {
  readonly #owner: EditedWorld;
  #pointer: number;

  /** @internal */
  constructor(owner: EditedWorld, pointer: number) {
    this.#owner = owner;
    this.#pointer = pointer;
  }

  /** @internal */
  pointerIn(core: Core): number {
    if (!this.#pointer || core !== this.#owner.core) {
      const fault = this.#pointer ? "are of another instance" : "have been destroyed";
      throw new FarwoldError("argument", `these edits ${fault}`);
    }
    return this.#pointer;
  }

  /** Records an edit, and returns the area to build again. `World.setEdits` then shows it. */
  add(edit: Edit): Area {
    return this.#run((frame, c, edits) => {
      const { world, context } = this.#owner.pointers();
      const index = indexOf(frame, world, edit);
      const [x = 0, y = 0, z = 0] = ("halfSize" in edit && edit.halfSize) || [];
      const at = frame.put(api.edit, { ...edit, halfSize: [x, y, z], index });
      return changedBy(frame, (...rest) => c.fwl_edits_add(edits, context, at, ...rest));
    });
  }

  /** A snapshot, in constant time. Destroy it too. */
  copy(): Edits {
    const pointer = this.#run((frame, c, edits) =>
      frame.result(u32, (...rest) => c.fwl_edits_copy(edits, ...rest)),
    );
    return new Edits(this.#owner, pointer);
  }

  /** Those with edits, or those changed `since` an earlier copy. */
  regions(since?: Edits): EditRegion[] {
    return this.#run((frame, c, edits) => {
      const earlier = since?.pointerIn(this.#owner.core) ?? 0;
      return frame
        .list(api.editRegion, (...rest) => c.fwl_edits_list_regions(edits, earlier, ...rest))
        .map(({ column, row }) => ({ column, row }));
    });
  }

  /** One region, or all of them end to end. */
  save(region?: EditRegion): Uint8Array<ArrayBuffer> {
    return this.#run((frame, c, edits) => {
      const at = region ? frame.put(api.editRegion, region) : 0;
      const save = (buffer: number, capacity: bigint): bigint =>
        frame.result(u64, (...rest) => c.fwl_edits_save(edits, at, buffer, capacity, ...rest));
      const count = save(0, 0n);
      const buffer = frame.allocate(Number(count));
      save(buffer, count);
      return frame.bytes(buffer, Number(count)).slice();
    });
  }

  /** Each region in `saved` replaces what it held. If it throws, nothing changes. */
  load(saved: ArrayBufferView): Area {
    if (!ArrayBuffer.isView(saved)) {
      throw new FarwoldError("argument", "saved edits are bytes, such as a Uint8Array");
    }
    return this.#run((frame, c, edits) => {
      const data = frame.putBytes(saved);
      const count = BigInt(saved.byteLength);
      return changedBy(frame, (...rest) => c.fwl_edits_load(edits, data, count, ...rest));
    });
  }

  unload(region: EditRegion): void {
    this.#run((frame, c, edits) => {
      const at = frame.put(api.editRegion, region);
      frame.check((error) => c.fwl_edits_unload(edits, at, error));
    });
  }

  /** Frees their memory, which the garbage collector does not. A world that shows them goes on. */
  destroy(): void {
    this.#owner.core.run((_, c) => c.fwl_edits_destroy(this.#pointer));
    this.#pointer = 0;
  }

  #run<T>(work: (frame: Frame, c: Exports, edits: number) => T): T {
    const { core } = this.#owner;
    return core.run((frame, c) => work(frame, c, this.pointerIn(core)));
  }
}

/** Of the tile or the material that the edit lays, or 0. */
function indexOf(frame: Frame, world: number, edit: Edit): number {
  const kind = edit.type === "material" ? "material" : "tile";
  const name = "material" in edit ? edit.material : "tile" in edit ? edit.tile : undefined;
  if (name === undefined && ["fill", "tile", "ground_tile", "material"].includes(edit.type)) {
    throw new FarwoldError("argument", `a "${edit.type}" edit needs a ${kind}, by its name`);
  }
  return name === undefined ? 0 : find(frame, world, kind, name);
}

function changedBy(frame: Frame, call: (area: number, error: number) => number): Area {
  const { x, y, width, height } = frame.filled(api.area, call);
  return { x, y, width, height };
}
