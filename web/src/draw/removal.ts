// Takes a shape out of the recipe, with what was drawn with it.
import type { Draft } from "./draft";
import { removeTerms } from "./ground";
import type { Shape } from "./shapes";
import { PARTS } from "./terrain";

const LISTS = ["overlays", "materials", "resources"];

function removeEntries(draft: Draft, key: string, test: (entry: object) => boolean): void {
  const indices = draft.list(key).flatMap((entry, index) => (test(entry) ? [index] : []));
  for (const index of indices.reverse()) draft.remove([key, index]);
  if (indices.length > 0 && draft.list(key).length === 0) draft.remove([key]);
}

export function removeShape(draft: Draft, { name, path, form }: Shape): void {
  if (form === "site") {
    removeEntries(draft, "structures", (entry) => "name" in entry && entry.name === name);
    if (draft.list("structures").some((entry) => entry.settlement)) return;
    // Their words come with settlements.
    const isLeft = (entry: object): boolean => /"drawn_(crops|lanes)"/.test(JSON.stringify(entry));
    return removeEntries(draft, "materials", isLeft);
  }
  const isOwn = (word: unknown): boolean => PARTS.some((part) => word === `${name}_${part}`);
  draft.remove(path);
  removeTerms(draft, isOwn);
  for (const key of draft.keysAt(["fields"]).filter(isOwn)) draft.remove(["fields", key]);
  for (const key of LISTS) {
    removeEntries(draft, key, (entry) => "name" in entry && isOwn(entry.name));
  }
  draft
    .list("resources")
    .forEach((_, i) => draft.remove(["resources", i, "density", `${name}_biome`]));
}
