// The models of settlements' buildings, and of bridges.
import type { BufferGeometry } from "three";
import { cuboid, gable, type Finish } from "./shapes";

const STONE: Finish = { paint: [0.56, 0.54, 0.5], surface: "masonry" };
const TIMBER: Finish = { paint: [0.3, 0.22, 0.15], surface: "bark" };
const PLANKS: Finish = { paint: [0.42, 0.28, 0.16], surface: "bark" };
const GLASS: Finish = { paint: [0.13, 0.17, 0.21] };
/** By variant. */
const LOOKS: { walls: Finish; eaves: number; pitch: number; isFramed: boolean }[] = [
  { walls: { paint: [0.88, 0.84, 0.73] }, eaves: 3.1, pitch: 0.95, isFramed: true },
  { walls: { ...STONE, paint: [0.68, 0.64, 0.56] }, eaves: 2.8, pitch: 0.8, isFramed: false },
  { walls: { paint: [0.86, 0.75, 0.56] }, eaves: 5.1, pitch: 0.85, isFramed: true },
  { walls: { paint: [0.9, 0.89, 0.85] }, eaves: 2.8, pitch: 1.05, isFramed: false },
];
const OVERHANG = 0.45;
const BAY = 2.4;
const STOREY = 2.4;

/** The ridge runs along x. */
function roof(length: number, span: number, pitch: number, walls: Finish): BufferGeometry[] {
  const rise = (pitch * span) / 2;
  const slant = (span / 2 + OVERHANG) * Math.hypot(1, pitch);
  const slopes = [0, Math.PI].map((turn) =>
    cuboid([length + 2 * OVERHANG, 0.2, slant], { surface: "masonry" })
      .translate(0, 0.05, slant / 2)
      .rotateX(Math.atan(pitch))
      .translate(0, rise, 0)
      .rotateY(turn),
  );
  const ridge = cuboid([length + 2 * OVERHANG, 0.2, 0.3], { paint: 0.8 });
  const chimney = cuboid([0.7, 2.2, 0.7], STONE).translate(length / 2 - 1, rise - 0.1, -0.6);
  return [
    gable([length, rise, span], walls),
    ...slopes,
    ridge.translate(0, rise + 0.1, 0),
    chimney,
  ];
}

function pane(x: number, y: number): BufferGeometry[] {
  const parts = [
    cuboid([0.95, 1.05, 0.12], TIMBER),
    ...[-0.2, 0.2].map((side) => cuboid([0.33, 0.85, 0.15], GLASS).translate(side, 0, 0)),
  ];
  return parts.map((part) => part.translate(x, y, 0));
}

/** What is set into one wall, which lies along x. An odd count of bays leaves one for the door. */
function facade(length: number, look: (typeof LOOKS)[number], hasDoor: boolean): BufferGeometry[] {
  const bays = 2 * Math.round((length / BAY - 1) / 2) + 1;
  const parts: BufferGeometry[] = [];
  for (let bay = 0; bay < bays; bay++) {
    const x = ((bay + 0.5) / bays - 0.5) * length;
    for (let y = 1.6; y < look.eaves - 0.6; y += STOREY) {
      if (!hasDoor || y > STOREY || 2 * bay + 1 !== bays) parts.push(...pane(x, y));
    }
  }
  for (let post = 0; look.isFramed && post <= bays; post++) {
    const x = (post / bays - 0.5) * (length - 0.1);
    parts.push(cuboid([0.2, look.eaves, 0.12], TIMBER).translate(x, look.eaves / 2, 0));
  }
  for (let y = look.eaves - 0.1; look.isFramed && y > STOREY; y -= STOREY) {
    parts.push(cuboid([length, 0.2, 0.14], TIMBER).translate(0, y, 0));
  }
  if (hasDoor) {
    parts.push(cuboid([1.4, 2.25, 0.2], TIMBER).translate(0, 1.1, 0));
    parts.push(cuboid([1.1, 2.1, 0.26], PLANKS).translate(0, 1.05, 0));
  }
  return parts;
}

/** Its door is to the south, and its roof takes its colour. */
export function house([width, depth, variant]: number[], isNear: boolean): BufferGeometry[] {
  const look = LOOKS[variant % LOOKS.length];
  const { walls, eaves, pitch } = look;
  const top = roof(Math.max(width, depth), Math.min(width, depth), pitch, walls).map((part) =>
    part.rotateY(depth > width ? Math.PI / 2 : 0).translate(0, eaves, 0),
  );
  const facades = (isNear ? [0, 1, 2, 3] : []).flatMap((side) => {
    const [length, across] = side % 2 ? [depth, width] : [width, depth];
    return facade(length, look, side === 0).map((part) =>
      part.translate(0, 0, across / 2).rotateY((side * Math.PI) / 2),
    );
  });
  return [
    cuboid([width + 0.16, 2, depth + 0.16], STONE).translate(0, -0.55, 0),
    cuboid([width, eaves, depth], walls).translate(0, eaves / 2, 0),
    ...top,
    ...facades,
  ];
}

/** One bay, along x. Its beams are longer than it, to close the gaps at a bend. */
export function bridge([length, width, hasPiers]: number[]): BufferGeometry[] {
  const sides = [-width / 2, width / 2].flatMap((side) => [
    cuboid([1.3 * length, 0.14, 0.14], TIMBER).translate(0, 1.05, side),
    cuboid([0.1, 1.05, 0.1], TIMBER).translate(0, 0.5, side),
    ...(hasPiers ? [cuboid([0.35, 24, 0.35], TIMBER).translate(0, -10.7, side)] : []),
  ]);
  return [
    cuboid([0.96 * length, 0.12, width], { ...PLANKS, paint: [0.6, 0.47, 0.32] }),
    cuboid([1.4 * length, 0.45, width + 0.2], TIMBER).translate(0, -0.21, 0),
    ...sides,
  ];
}
