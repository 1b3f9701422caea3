// Works out, once for each patch, how the fixed sun and the sky light it and how deep its water is.
import type { Patch } from "./patch";
import type { Relief } from "./relief";

/** Towards the sun, for each unit west. It is low and to the side, which shows relief best. */
export const SUN = { north: 0.3, up: 0.48 };

/** How far under a shadow's edge, in steps, the sun is wholly hidden. */
const PENUMBRA = 0.8;
/** In samples: how far off the ground is looked at to tell hollows from crests. */
const HOLLOW_REACH = 5;
/** The depth, in murky depths, that stands for dry land far from any shore. */
const INLAND = -0.25;
/** Rivers and lakes look at least this deep, or beside a sea they would hardly be blue. */
const FRESH_DEPTH = 0.9;
/** In samples: how far a stream is widened on each side, so that it is a line and not dots. */
const STREAM_MARGIN = 0.65;
/** In samples: a narrower stream is not drawn. */
const NARROWEST_STREAM = 0.25;

/** Sweeps away from the sun, carrying the height of the shadow's edge. 1 is in full sun. */
function sunVisibility(surface: Float32Array, size: number): Float32Array {
  const shares = new Float32Array(size * size);
  const edge = new Float32Array(size).fill(-1e30);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) {
      const at = j * size + i;
      const cast = edge[j] + (edge[Math.min(j + 1, size - 1)] - edge[j]) * SUN.north - SUN.up;
      shares[at] = Math.min(Math.max(1 - (cast - surface[at]) / PENUMBRA, 0), 1);
      edge[j] = Math.max(cast, surface[at]);
    }
  }
  return shares;
}

/** The water's depth; on land, minus the height over the water beside it, for smooth shores. */
function signedDepth({ size, height, water }: Patch, at: number): number {
  if (water[at] > 0) return water[at];
  let surface = -Infinity;
  for (let row = at - size; row <= at + size; row += size) {
    for (let near = Math.max(row - 1, 0); near <= row + 1 && near < water.length; near++) {
      if (water[near] > 0) surface = Math.max(surface, height[near] + water[near]);
    }
  }
  return -Math.abs(height[at] - surface);
}

/** In murky depths. It passes through 0 at the shore that is drawn. */
function shownDepth(patch: Patch, at: number, murkyDepth: number): number {
  const signed = signedDepth(patch, at) / murkyDepth;
  const depth = signed === -Infinity ? INLAND : Math.min(Math.max(signed, -100), 100);
  const { rivers, span, size, water } = patch;
  if (!rivers || rivers.width[at] === 0) return depth;
  const step = span / (size - 1);
  const [distance, width] = [rivers.distance[at] / step, rivers.width[at] / step];
  if (width < NARROWEST_STREAM) return distance === 0 ? INLAND : depth;
  if (distance > STREAM_MARGIN + Math.SQRT2) return depth;
  const fresh = FRESH_DEPTH * (1 - distance / STREAM_MARGIN);
  return water[at] > 0 ? Math.max(depth, fresh) : fresh;
}

/** Four values a sample: direct light, sky light, signed depth, and the sunshine on water. */
export function bakeLight(patch: Patch, { scale, base, murkyDepth }: Relief): Float32Array {
  const { size, span, height, water } = patch;
  const toSteps = (scale * (size - 1)) / span;
  const surface = height.map((ground, at) => (ground + water[at] - base) * toSteps);
  const sunny = sunVisibility(surface, size);
  const sunLength = Math.hypot(1, SUN.north, SUN.up);
  const inside = (index: number): number => Math.min(Math.max(index, 0), size - 1);
  const heightAt = (i: number, j: number): number => surface[inside(j) * size + inside(i)];
  const light = new Float32Array(size * size * 4);
  for (let j = 0, at = 0; j < size; j++) {
    for (let i = 0; i < size; i++, at++) {
      const east = (heightAt(i + 1, j) - heightAt(i - 1, j)) / 2;
      const north = (heightAt(i, j + 1) - heightAt(i, j - 1)) / 2;
      const upright = 1 / Math.sqrt(1 + east * east + north * north);
      const facing = ((east - north * SUN.north + SUN.up) * upright) / sunLength;
      const beside = heightAt(i - HOLLOW_REACH, j) + heightAt(i + HOLLOW_REACH, j);
      const beyond = heightAt(i, j - HOLLOW_REACH) + heightAt(i, j + HOLLOW_REACH);
      const hollow = ((beside + beyond) / 4 - surface[at]) / HOLLOW_REACH;
      light[at * 4] = Math.max(facing, 0) * sunny[at];
      light[at * 4 + 1] = (0.5 + 0.5 * upright) * Math.min(Math.max(1 - 1.2 * hollow, 0.5), 1.15);
      light[at * 4 + 2] = shownDepth(patch, at, murkyDepth);
      light[at * 4 + 3] = sunny[at];
    }
  }
  return light;
}
