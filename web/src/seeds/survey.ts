// The survey: the resources, structures and crafts within reach of the spawn.
import type { Tally, WorldInfo } from "../engine/engine";
import { element } from "../shell/dom";
import type { Studio } from "../state";
import { mountReport, note, row, table } from "./report";

function tag(kind: string, text: string): HTMLElement {
  return element("span", { class: `tag ${kind}`, title: text }, text);
}

function verdict({ kind, rating, withinReach, lacks, count }: Tally): HTMLElement {
  if (lacks !== null && (kind === "item" || count > 0)) return tag("lacks", `needs ${lacks}`);
  if (kind !== "item") return tag(rating, rating);
  return withinReach ? tag("common", "can be made") : tag("absent", "out of reach");
}

function group(title: string, tallies: Tally[], headings: string[]): HTMLElement[] {
  if (!tallies.length) return [];
  const sorted = tallies.toSorted(
    (a, b) => Number(b.withinReach) - Number(a.withinReach) || b.count - a.count,
  );
  const rows = sorted.map((tally) => {
    const count = tally.count.toLocaleString("en");
    const cells = { resource: [count, verdict(tally)], structure: [count], item: [verdict(tally)] };
    return row(tally.name, ...cells[tally.kind as keyof typeof cells]);
  });
  const reached = tallies.filter(({ withinReach }) => withinReach).length;
  const score = element("span", {}, `${reached} of ${tallies.length} in reach`);
  const summary = element("summary", {}, title, score);
  return [element("details", { "data-title": title }, summary, table(headings, rows))];
}

function groups(tallies: Tally[], { items }: WorldInfo): HTMLElement[] {
  const ofKind = (wanted: string): Tally[] => tallies.filter(({ kind }) => kind === wanted);
  const crafts = ofKind("item").filter(({ index }) => items[index].flags.includes("crafted"));
  return [
    ...group("Resources", ofKind("resource"), ["Name", "Count", "Rating"]),
    ...group("Structures", ofKind("structure"), ["Name", "Count"]),
    ...group("Crafts", crafts, ["Name", "Verdict"]),
  ];
}

export function mountSurvey(holder: HTMLElement, { store, engine }: Studio): void {
  mountReport(holder, store, async (world, job) => {
    const { resources, structures, surveyRadius } = world.info;
    if (!resources.length && !structures.length) {
      return [note("This recipe has no resources or structures to count.")];
    }
    // In a world with no spawn, this throws the cause.
    const parts = groups(await engine.survey(world, job), world.info);
    const spawn = await engine.locate(world, "spawn", { x: 0, y: 0 }, job);
    if (!spawn) return parts;
    // Stepping through seeds leaves each group as open or shut as it was.
    for (const part of parts) {
      const former = holder.querySelector<HTMLDetailsElement>(`[data-title=${part.dataset.title}]`);
      part.toggleAttribute("open", former?.open ?? part === parts[0]);
    }
    return [note(`Within ${surveyRadius} units of ${spawn.x}, ${spawn.y}.`), ...parts];
  });
}
