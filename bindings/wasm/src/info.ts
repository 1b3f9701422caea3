// Copies all that a world says about itself into plain data.
import type { Frame } from "./core.js";
import { hex, unpackFlags, type ValueOf } from "./layout.js";
import * as api from "./headers.js";
import type { Entry, Kind, Link, WorldInfo } from "./types.js";

function range<T>(length: number, element: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => element(index));
}

/** A world has hundreds of entries, so they pass through one struct of each kind. */
function entryReader(frame: Frame, world: number): (kind: Kind) => Entry[] {
  const { c } = frame;
  const readEntry = frame.filler(api.entry);
  const readProperty = frame.filler(api.property);
  const readLink = frame.filler(api.link);

  const bareEntry = (code: number, index: number): ValueOf<typeof api.entry> =>
    readEntry((at, error) => c.fwl_world_get_entry(world, code, index, at, error));

  function wholeEntry(code: number, index: number): Entry {
    const { flags, propertyCount, linkCount, ...entry } = bareEntry(code, index);
    const properties = range(propertyCount, (nth): [string, string | number] => {
      const { name, text, number } = readProperty((at, error) =>
        c.fwl_world_get_property(world, code, index, nth, at, error),
      );
      return [name, text ? frame.text(text) : number];
    });
    const links = range(linkCount, (nth): Link => {
      const link = readLink((at, error) =>
        c.fwl_world_get_link(world, code, index, nth, at, error),
      );
      const { name } = bareEntry(link.role === "tile" ? api.KIND.tile : api.KIND.item, link.index);
      return { ...link, name };
    });
    return {
      index,
      ...entry,
      flags: unpackFlags(api.ENTRY_FLAGS, flags),
      properties: Object.fromEntries(properties),
      links,
    };
  }

  return (kind) => {
    const code = api.KIND[kind];
    return range(c.fwl_world_count(world, code), (index) => wholeEntry(code, index));
  };
}

export function readInfo(frame: Frame, world: number): WorldInfo {
  const info = frame.filled(api.worldInfo, (at, error) =>
    frame.c.fwl_world_get_info(world, at, error),
  );
  const entries = entryReader(frame, world);
  return {
    ...info,
    fingerprint: hex(info.fingerprint),
    channels: entries("channel"),
    biomes: entries("biome"),
    materials: entries("material"),
    traits: entries("trait"),
    inputs: entries("input"),
    tiles: entries("tile"),
    resources: entries("resource"),
    structures: entries("structure"),
    items: entries("item"),
    events: entries("event"),
    rivers: entries("river"),
    roads: entries("road"),
    caves: entries("cave"),
  };
}

export function nameOf(info: WorldInfo, kind: Kind, index: number): string {
  if (kind === "spawn") {
    return kind;
  }
  return info[kind === "segment" ? "biomes" : (`${kind}s` as const)][index]?.name ?? "";
}
