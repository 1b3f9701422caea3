// Pins a village, a town, a fort or a shrine to a place.
import type { Draft } from "./draft";
import { groundAt } from "./ground";
import { addTile, type Writer } from "./terrain";

const stone = (draft: Draft): string => addTile(draft, "drawn_stone", "wall", "#8d8a82", true);
const paving = (draft: Draft): string => addTile(draft, "drawn_paving", "floor", "#9a958a");

function settlement(draft: Draft, name: string, houses: number[], rest: object): object {
  const { materials } = draft.get<{ materials?: unknown[] }>([])!;
  // Materials hide the tiles of lanes and fields.
  if (materials?.length && !JSON.stringify(materials).includes("lane_distance")) {
    const on = (channel: string): string => `smoothstep(0.6, -0.6, ${channel})`;
    const weight = `${on("field_distance")} * (0.4 + crop)`;
    draft.push("materials", { name: "drawn_crops", color: "#b9a556", weight });
    draft.push("materials", { name: "drawn_lanes", color: "#a08a68", weight: on("lane_distance") });
  }
  const house = { width: 8, depth: 6, scale: [0.85, 1.25], variants: 4, color: "#a5553a" };
  return {
    lane: addTile(draft, "drawn_lane", "path", "#a08a68"),
    wall: addTile(draft, "drawn_plaster", "wall", "#d8cdb4", true),
    floor: addTile(draft, "drawn_boards", "floor", "#9c5b43"),
    field: addTile(draft, "drawn_field", "mud", "#b09a55"),
    ...rest,
    buildings: [
      { name: `${name}_hall`, width: 15, depth: 9, color: "#6d7078" },
      { name: `${name}_house`, count: houses, ...house },
    ],
  };
}

const SHRINE = ["  #...#  ", " ....... ", "#.......#", ".........", "....#...."];

export const LANDMARKS: Record<string, (draft: Draft, name: string) => object> = {
  village: (draft, name) => ({
    size: 240,
    color: "#c8553d",
    settlement: settlement(draft, name, [18, 30], { fields: [8, 16] }),
  }),
  town: (draft, name) => ({
    size: 300,
    color: "#d9822b",
    settlement: settlement(draft, name, [50, 70], {
      lanes: 5,
      fields: 12,
      town_wall: stone(draft),
    }),
  }),
  fort: (draft) => ({
    size: 25,
    margin: 14,
    color: "#5f5c66",
    parts: [{ part: "shell", wall: stone(draft), floor: paving(draft), rings: 1, doors: 2 }],
  }),
  shrine: (draft) => {
    const rows = [...SHRINE, ...SHRINE.slice(0, -1).reverse()];
    const key = { "#": stone(draft), ".": paving(draft) };
    return { size: 11, margin: 8, color: "#e0b040", parts: [{ part: "template", key, rows }] };
  },
};

/** It has no `where`, so it stands just there, and no later edit or seed can leave it without room. */
export function landmark(kind: string): Writer {
  return async (site, { points: [place] }) => {
    const { draft } = site;
    if ((await groundAt(site, place)).water > 0) {
      throw new Error(`A ${kind} needs dry ground, and that is under water.`);
    }
    const name = draft.freeName(kind);
    const at = [Math.round(place.x), Math.round(place.y)];
    draft.push("structures", { name, at, ...LANDMARKS[kind](draft, name) });
    return name;
  };
}
