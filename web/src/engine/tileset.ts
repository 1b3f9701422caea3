// Gives a world the tilesets that its recipe names, from among the files that the studio has.
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { FarwoldError } from "../../../bindings/wasm/src/error";
import type { World } from "../../../bindings/wasm/src/world";
import type { Art, Finding, Picture } from "./engine";

/** A browser knows only a file's own name. */
function nameOf(path: string): string {
  return path.replace(/.*[\\/]/, "");
}

function missing(name: string, what: string): never {
  throw new FarwoldError("not_found", `drop ${name}${what} on the page, to draw with the tileset`);
}

function setTileset(world: World, recipe: string, paths: string[], art: Art): string[] {
  const files = paths.map(nameOf).map((name) => {
    const json = art.get(name);
    return { name, json: typeof json === "string" ? json : missing(name, " and its images") };
  });
  const image = (source: string, name: string): Picture => {
    const found = art.get(nameOf(source));
    return typeof found === "object" ? found : missing(nameOf(source), `, which ${name} names,`);
  };
  return world.setTileset({ recipe, files, image });
}

/** The world is whole without its art, so every fault is a warning. */
export function applyTileset(world: World, recipe: string, art: Art): Finding[] {
  const tree = recipe.includes("tileset") && parseTree(recipe, [], { allowTrailingComma: true });
  const key = tree && findNodeAtLocation(tree, ["tileset"]);
  const files = key && (key.type === "object" ? findNodeAtLocation(key, ["file"]) : key);
  if (!files || files.children?.length === 0) return [];
  const lines = recipe.slice(0, files.offset).split("\n");
  const place = { line: lines.length, column: [...lines.at(-1)!].length + 1, path: "tileset" };
  try {
    const paths = (files.children ?? [files]).map(({ value }) => value as string);
    const bare = setTileset(world, recipe, paths, art).join(", ");
    return bare
      ? [{ severity: "warning", ...place, cause: `these tiles have no art: ${bare}` }]
      : [];
  } catch (error) {
    if (!(error instanceof FarwoldError) || error.status === "memory") throw error;
    return [{ severity: "warning", ...place, cause: error.message }];
  }
}
