// A model for each sprite that stands on the ground, at three levels of detail.
import { MathUtils, Vector3, type BufferGeometry } from "three";
import { mergeGeometries, mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { sizeOf } from "../engine/chunk-data";
import { bridge, house } from "./buildings";
import { between, box, clump, column, frond, stone, type Finish } from "./shapes";

/** 0 is the nearest. */
type Lod = 0 | 1 | 2;
type Parts = BufferGeometry[];

export interface Model {
  geometry: BufferGeometry;
  /** The indices of each level of detail. */
  lods: { start: number; count: number }[];
  /** How far off it is drawn. */
  reach: number;
}

const BARK: Finish = { paint: [0.45, 0.38, 0.3], surface: "bark" };
const IRON: Finish = { paint: [0.25, 0.25, 0.27] };
const MASONRY: Finish = { surface: "masonry" };
/** Successive turns by this angle never line up. */
const GOLDEN_ANGLE = 2.39996;
const FAR = 1e4;
const WALL_HEIGHT = 2.8;

function around(count: number, make: (share: number) => BufferGeometry): Parts {
  return Array.from({ length: count }, (_, nth) =>
    make(nth / Math.max(count - 1, 1)).rotateY(nth * GOLDEN_ANGLE),
  );
}

/** Clumps over an ellipsoid. The fewer, the larger. */
function crown(height: number, radius: number, halfHeight: number, count: number): Parts {
  const size = radius * Math.min(2.1 / count ** 0.42, 1);
  return around(count, (share) => {
    const up = count > 1 ? MathUtils.lerp(0.97, -0.75, share) : 0.3;
    const outward = new Vector3(Math.sqrt(1 - up * up), up + 0.25, 0);
    const out = between(0.7, 1.2) * (1 - (0.75 * size) / radius);
    const at = new Vector3(radius * out * outward.x, height + halfHeight * out * up, 0);
    return clump(at, outward.normalize(), size, between(0.95, 1.15) + 0.14 * up);
  });
}

function tree(lod: Lod): Parts {
  const limbs = around(lod === 0 ? 5 : 0, (share) =>
    column([0, 3.2], [0.15, 0.04], 4, BARK)
      .rotateZ(0.9 - 0.4 * share)
      .translate(0, 2.8 + 1.8 * share, 0),
  );
  const trunk = column([-0.6, 6.5], [0.36, 0.13], lod === 0 ? 7 : 3, BARK);
  return [trunk, ...limbs, ...crown(6.6, 3.9, 4, [110, 22, 6][lod])];
}

function conifer(lod: Lod): Parts {
  const [tiers, thickness] = [[5, 5, 2][lod], lod === 0 ? 0.5 : 1];
  const cones = around(tiers, (share) => {
    const low = MathUtils.lerp(1.8, 13 - 9 / Math.sqrt(tiers), share);
    const shade = ({ y }: Vector3): number => (y > low + 0.1 ? 0.9 : 1.15) * thickness ** 0.3;
    const radii: [number, number] = [thickness * 0.22 * (13.5 - low), 0];
    return column([low, low + 9 / Math.sqrt(tiers)], radii, lod === 1 ? 6 : 5, {
      surface: "needles",
      shade,
    });
  });
  const boughs = around(lod === 0 ? 84 : 0, (share) => {
    const length = MathUtils.lerp(3, 0.5, share) * between(0.8, 1.1);
    const height = MathUtils.lerp(3.2, 12.6, share);
    return frond({ height, length, width: 0.4 + 0.6 * length, lift: -0.75, droop: -0.3 }, 2);
  });
  return [column([-0.6, 5], [0.26, 0.15], lod === 0 ? 7 : 3, BARK), ...cones, ...boughs];
}

function fronds(lod: Lod, height: number, length: number): Parts {
  return around([14, 9, 5][lod], (share) => {
    const shape = { height, length, width: length * (0.42 + 0.14 * lod), droop: 0.9 };
    return frond({ ...shape, lift: MathUtils.lerp(0.4, 1.4, share) }, lod === 0 ? 4 : 2);
  });
}

function spikes(count: number, radius: number, height: number, finish: Finish): Parts {
  return around(count, () =>
    column([-0.1, height * between(0.5, 1)], [radius, 0], 4, finish)
      .rotateZ(-between(0, 0.3))
      .translate(between(0, 0.3), 0, 0),
  );
}

function cactus(): Parts {
  const arms = around(2, (share) =>
    column([0, 1.3], [0.13, 0.13], 7)
      .rotateZ(-0.6)
      .translate(0, 0.9 + 0.5 * share, 0),
  );
  return [column([-0.3, 2.8], [0.25, 0.2], 8), ...arms];
}

const bush = (lod: Lod): Parts => crown(0.5, 1.05, 0.9, [22, 5, 1][lod]);
const boulder = (lod: Lod): Parts => [stone(1, 2 - lod)];
const stones = (lod: Lod): Parts =>
  around(lod ? 2 : 6, () => stone(between(0.12, 0.3), 0).translate(between(0, 0.4), 0, 0));
const wall = (): Parts => [box([-1, WALL_HEIGHT], 1, MASONRY)];
const slab = (finish: Finish) => (): Parts => [box([-0.4, 0.05], 1, finish)];
const cabinet = (height: number) => (): Parts => [
  box([0, height], 0.8),
  box([height, height + 0.06], 0.88, IRON),
];

const BUILDERS = new Map<string, [reach: number, build: (lod: Lod) => Parts]>(
  Object.entries({
    tree: [FAR, tree],
    conifer: [FAR, conifer],
    palm: [FAR, (lod) => [column([-0.6, 8], [0.24, 0.15], 5, BARK), ...fronds(lod, 8, 3.6)]],
    cactus: [500, cactus],
    bush: [450, bush],
    vine: [200, bush],
    fern: [120, (lod) => fronds(lod, 0.1, 1)],
    reed: [120, (lod) => spikes(lod ? 6 : 18, 0.025, 1.5, { surface: "needles" })],
    branch: [50, () => [column([-0.5, 0.5], [0.05, 0.03], 5).rotateZ(1.45)]],
    mushroom: [
      50,
      () => [column([0, 0.2], [0.04, 0.04], 5), column([0.18, 0.28], [0.17, 0.05], 8)],
    ],
    boulder: [500, boulder],
    ore: [300, boulder],
    crystal: [200, () => spikes(5, 0.18, 1.1, {})],
    vent: [300, () => [column([-0.2, 0.7], [0.9, 0.3], 9)]],
    rubble: [100, stones],
    debris: [100, stones],
    fire: [100, stones],
    wall: [FAR, wall],
    cliff: [FAR, wall],
    glass: [FAR, () => [box([-1, 1], 1, { paint: [0.6, 0.6, 0.6] }), box([1, WALL_HEIGHT], 1)]],
    door: [FAR, () => [box([2.2, WALL_HEIGHT], 1), box([-0.4, 0.07], 1)]],
    floor: [600, slab(MASONRY)],
    plate: [600, slab({})],
    path: [300, slab({})],
    shaft: [200, () => [box([-0.4, 0.2], 1), box([0, 0.21], 0.7, { paint: [0, 0, 0] })]],
    crate: [200, cabinet(0.8)],
    console: [200, cabinet(1.1)],
    machine: [200, cabinet(1.5)],
    shelf: [200, cabinet(1.9)],
    bed: [200, () => [box([0, 0.45], 0.95)]],
    barrel: [
      200,
      () => [column([0, 1], [0.36, 0.36], 10), column([0.45, 0.55], [0.38, 0.38], 10, IRON)],
    ],
  }),
);

const built = new Map<string, Model>();

/** Undefined for a sprite that does not stand up from the ground. */
export function modelOf(sprite: string): Model | undefined {
  const [building, bay] = [sizeOf("building", sprite), sizeOf("bridge", sprite)];
  let [reach, build] = BUILDERS.get(sprite) ?? [];
  if (building) [reach, build] = [FAR, (lod) => house(building, lod < 2)];
  if (bay) [reach, build] = [FAR, () => bridge(bay)];
  if (reach && build && !built.has(sprite)) {
    const levels = ([0, 1, 2] as const).map((lod) => {
      MathUtils.seededRandom(sprite.length);
      return mergeVertices(mergeGeometries(build(lod)));
    });
    const geometry = mergeGeometries(levels, true);
    built.set(sprite, { geometry, lods: geometry.groups, reach });
  }
  return built.get(sprite);
}
