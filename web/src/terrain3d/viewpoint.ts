// Chooses where a first walk starts, if the map is too far out for its centre to mean a place.
import type { Engine, Job, Point, WorldHandle } from "../engine/engine";
import { clamp } from "../map/frame";
import { FIRST_POSE, type Camera, type Pose } from "../state";
import { withinWorld } from "./stage";

/** A map that is zoomed in further than this points at a place. */
const OVERVIEW_STEP = 4;
const SIZE = 64;
const WIDEST_STEP = 512;
/** In samples: how far from the peak the viewpoint is. */
const DISTANCES = [7, 11];
/** Over the trees. */
const ALTITUDE = 30;

/** The lowest dry ground at a good distance from the highest, facing that. */
export async function firstViewpoint(
  engine: Engine,
  world: WorldHandle,
  camera: Camera,
  job: Job,
): Promise<{ place: Point; pose: Pose }> {
  const here = { place: camera, pose: FIRST_POSE };
  if (camera.step < OVERVIEW_STEP) return here;
  const step = clamp(world.info.largestScale / SIZE, OVERVIEW_STEP, WIDEST_STEP);
  const middle = withinWorld(camera, SIZE * step);
  const [x, y] = [middle.x - (SIZE * step) / 2, middle.y - (SIZE * step) / 2];
  const grid = { x, y, step, columns: SIZE, rows: SIZE, approximate: true };
  const { height, water } = await engine.grid(world, grid, ["height", "water"], job);
  const dry = Array.from(height, (up, at) => ({
    x: x + (at % SIZE) * step,
    y: y + Math.floor(at / SIZE) * step,
    up,
  }))
    .filter((_, at) => water[at] === 0)
    .sort((a, b) => a.up - b.up);
  const peak = dry.at(-1);
  const place =
    peak &&
    dry.find((each) => {
      const distance = Math.hypot(each.x - peak.x, each.y - peak.y) / step;
      return distance > DISTANCES[0] && distance < DISTANCES[1];
    });
  if (!place) return { ...here, place: peak ?? camera };
  const heading = 180 + (Math.atan2(place.x - peak.x, place.y - peak.y) * 180) / Math.PI;
  return { place, pose: { heading, pitch: 0, altitude: ALTITUDE } };
}
