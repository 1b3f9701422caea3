// The parts that models are made of. Each has the attributes that prop.vert reads.
import { BoxGeometry, BufferAttribute, CylinderGeometry, IcosahedronGeometry } from "three";
import { MathUtils, PlaneGeometry, Vector3, type BufferGeometry } from "three";

/** From `needles` on they are lit as foliage, and from `leaves` on they are cut out. */
export const SURFACES = { plain: 0, masonry: 1, bark: 2, needles: 3, leaves: 4, frond: 5 };

/** In sRGB. One number is a factor for the prop's own colour. */
export type Paint = number | [number, number, number];

export interface Finish {
  paint?: Paint;
  surface?: keyof typeof SURFACES;
  /** Half the side of a card that turns to the viewer. */
  card?: number;
  /** A factor for the paint at each place, to darken what is hidden from the sky. */
  shade?: (point: Vector3) => number;
}

export function between(low: number, high: number): number {
  return MathUtils.lerp(low, high, MathUtils.seededRandom());
}

function finished(shape: BufferGeometry, finish: Finish): BufferGeometry {
  const { paint = 1, surface = "plain", card = 0, shade = () => 1 } = finish;
  const part = shape.index ? shape.toNonIndexed() : shape;
  const { position, uv } = part.attributes;
  const [tints, details] = [0, 1].map(() => new Float32Array(position.count * 4));
  const rgb = typeof paint === "number" ? [paint, paint, paint] : paint;
  for (let at = 0; at < position.count; at++) {
    const factor = shade(new Vector3().fromBufferAttribute(position, at));
    tints.set([...rgb.map((value) => value * factor), Number(typeof paint === "number")], at * 4);
    const mapping = SURFACES[surface] < SURFACES.leaves ? [0, 0] : [uv.getX(at), uv.getY(at)];
    details.set([...mapping, SURFACES[surface], card], at * 4);
  }
  return part
    .deleteAttribute("uv")
    .setAttribute("tint", new BufferAttribute(tints, 4))
    .setAttribute("detail", new BufferAttribute(details, 4));
}

function withNormal(shape: BufferGeometry, { x, y, z }: Vector3): BufferGeometry {
  const { normal } = shape.attributes;
  for (let at = 0; at < normal.count; at++) normal.setXYZ(at, x, y, z);
  return shape;
}

/** From height `low` to `high`, with a radius at each. */
export function column(
  [low, high]: [number, number],
  [foot, head]: [number, number],
  sides: number,
  finish: Finish = {},
): BufferGeometry {
  const shape = new CylinderGeometry(head, foot, high - low, sides, 1, sides < 7);
  return finished(shape.translate(0, (low + high) / 2, 0), finish);
}

export function box(
  [low, high]: [number, number],
  width: number,
  finish: Finish = {},
): BufferGeometry {
  const shape = new BoxGeometry(width, high - low, width).translate(0, (low + high) / 2, 0);
  return finished(shape, { shade: ({ y }) => (y < high - 0.5 ? 0.72 : 1), ...finish });
}

/** A box of any width, height and depth, about the origin. */
export function cuboid(size: [number, number, number], finish: Finish = {}): BufferGeometry {
  return finished(new BoxGeometry(...size), finish);
}

/** A prism that lies along x, from a base at height 0 up to its ridge. */
export function gable([length, rise, span]: number[], finish: Finish = {}): BufferGeometry {
  const shape = new BoxGeometry(length, rise, span).translate(0, rise / 2, 0).toNonIndexed();
  const { position } = shape.attributes;
  for (let at = 0; at < position.count; at++) {
    if (position.getY(at) > rise / 2) position.setZ(at, 1e-3 * position.getZ(at));
  }
  shape.computeVertexNormals();
  return finished(shape, finish);
}

/** A ball that planes have chipped. */
export function stone(radius: number, subdivisions: number): BufferGeometry {
  const shape = new IcosahedronGeometry(1, subdivisions);
  const { position } = shape.attributes;
  const point = new Vector3();
  for (let chips = 0; chips < 14; chips++) {
    const facet = new Vector3(between(-1, 1), between(-0.5, 1), between(-1, 1)).normalize();
    const reach = between(0.6, 0.8);
    for (let at = 0; at < position.count; at++) {
      point.fromBufferAttribute(position, at);
      point.addScaledVector(facet, -Math.max(point.dot(facet) - reach, 0));
      position.setXYZ(at, ...point.toArray());
    }
  }
  shape.scale(radius, 0.8 * radius, radius).translate(0, 0.2 * radius, 0);
  shape.computeVertexNormals();
  return finished(shape, { shade: ({ y }) => 0.8 + (0.3 * y) / radius });
}

/** A clump of leaves, lit as if it faced `outward`. */
export function clump(at: Vector3, outward: Vector3, size: number, paint: number): BufferGeometry {
  const shape = withNormal(new PlaneGeometry(0, 0).translate(at.x, at.y, at.z), outward);
  return finished(shape, { paint, surface: "leaves", card: size });
}

/** It reaches out from the axis at `height`, rising by `lift` and then drooping. */
export function frond(
  { height, length, width, lift, droop }: Record<string, number>,
  pieces: number,
): BufferGeometry {
  const shape = new PlaneGeometry(width, 1, 2, pieces);
  const { position } = shape.attributes;
  for (let at = 0; at < position.count; at++) {
    const [across, out] = [position.getX(at), position.getY(at) + 0.5];
    const rise = length * out * (lift - droop * out) - 0.5 * Math.abs(across);
    position.setXYZ(at, across, height + rise, length * out);
  }
  withNormal(shape, new Vector3(0, 0.7, 0.7));
  return finished(shape, { paint: between(0.92, 1.1), surface: "frond" });
}
