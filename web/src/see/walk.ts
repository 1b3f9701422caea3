// Starts a walk at a place.
import type { Point } from "../engine/engine";
import { clampCamera } from "../map/frame";
import { byId } from "../shell/dom";
import type { Studio } from "../state";

/** A negative `altitude` is in a cave. */
export function walk({ store }: Studio, from: Point, toward: Point, altitude = 0): void {
  const heading = (360 + (Math.atan2(toward.x - from.x, toward.y - from.y) * 180) / Math.PI) % 360;
  const camera = clampCamera({ x: from.x, y: from.y, step: store.get().camera?.step ?? 1 });
  store.set({ camera, pose: { heading: Math.floor(heading), pitch: 0, altitude } });
  byId("tab-walk").click();
}
