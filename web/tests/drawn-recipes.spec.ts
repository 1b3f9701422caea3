// The edits that drawing makes, on each recipe of the gallery. They need no page.
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { Farwold } from "../../bindings/wasm/src/farwold";
import { Draft } from "../src/draw/draft";
import { groundAt, type Site } from "../src/draw/ground";
import { landmark } from "../src/draw/landmarks";
import { removeShape } from "../src/draw/removal";
import {
  drag,
  handlesOf,
  removePoint,
  shapesOf,
  shareOfChord,
  type Outline,
} from "../src/draw/shapes";
import { biome, canyon, island, range, volcano, type Writer } from "../src/draw/terrain";
import type { Engine } from "../src/engine/engine";
import { Service } from "../src/engine/service";

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url));
const service = new Service(
  await Farwold.create(await WebAssembly.compile(read("bindings/wasm/dist/farwold.wasm"))),
);
const engine = {
  grid: (world, grid, channels) => Promise.resolve(service.grid(world, grid, channels)),
} as Engine;

function siteOf(text: string): Site {
  const { world, findings } = service.open({ text, seed: "1" });
  expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
  return { draft: new Draft(text), engine, world: world! };
}

const outline = (form: Outline["form"], radius: number, ...pairs: number[][]): Outline => ({
  form,
  radius,
  points: pairs.map(([x, y]) => ({ x, y })),
});
const commentsOf = (text: string) => text.match(/\/\/.*/g);

const GALLERY = [
  "web/src/gallery/blank_sea.farwold",
  ...["continents@2", "highlands@2", "caverns@1", "survival@2"].map(
    (name) => `recipes/${name}.json`,
  ),
  ...["volcano", "canyon", "three_altars", "harbour_town", "oasis", "island_chain"].map(
    (name) => `examples/${name}.json`,
  ),
];

for (const file of GALLERY) {
  test(`each shape is drawn on ${file}, and deleted`, async () => {
    const original = read(file).toString();
    let site = siteOf(original);
    const names: string[] = [];
    const draw = async (writer: Writer, where: Outline) => {
      names.push(await writer(site, where));
      site = siteOf(site.draft.text);
    };
    const baseAt = (x: number, y: number) =>
      service.grid(site.world, { x, y, step: 1, columns: 1, rows: 1, approximate: true }, [
        "base_height",
      ]).base_height[0];
    const [far, rim, ridge] = [baseAt(30_000, 0), baseAt(20_120, 0), baseAt(20_000, 3000)];

    await draw(volcano, outline("circle", 1000, [20_000, 0]));
    expect(baseAt(20_120, 0)).toBeGreaterThan(rim + 200);
    await draw(range, outline("path", 0, [19_000, 3000], [21_000, 3000]));
    expect(baseAt(20_000, 3000)).toBeGreaterThan(ridge + 50);
    await draw(
      island,
      outline("polygon", 0, [18e3, -6e3], [22e3, -6e3], [22e3, -2e3], [18e3, -2e3]),
    );
    expect(baseAt(20_000, -4000)).toBeGreaterThan(5);
    await draw(canyon, outline("path", 0, [18_800, -3500], [21_200, -3500]));
    expect(baseAt(20_000, -3500)).toBeLessThan(baseAt(20_000, -3800) - 40);
    await draw(biome("forest"), outline("circle", 300, [20_000, -4600]));
    await draw(landmark("village"), outline("site", 0, [20_010, -4610]));
    const grid = { x: 20_150, y: -4600, step: 1, columns: 1, rows: 1 };
    const [found] = service.grid(site.world, grid, ["biome"]).biome;
    expect(site.world.info.biomes[found].name).toBe(`${names[4]}_biome`);
    expect((await groundAt(site, { x: 20_010, y: -4610 })).water).toBe(0);
    expect(baseAt(30_000, 0)).toBe(far);

    for (const name of names) {
      removeShape(
        site.draft,
        shapesOf(site.draft).findLast((each) => each.name === name)!,
      );
    }
    site = siteOf(site.draft.text);
    expect([baseAt(20_120, 0), baseAt(20_000, 3000)]).toEqual([rim, ridge]);
    expect(commentsOf(site.draft.text)).toEqual(commentsOf(original));
  });
}

test("a polygon that runs out and back is dragged as the line that it is", () => {
  const draft = new Draft(`{ "fields": { "a": { "polygon": [[0, 0], [4, 4], [8, 0], [4, 4]] },
    "a_along": ${JSON.stringify(
      shareOfChord([
        { x: 0, y: 0 },
        { x: 8, y: 0 },
      ]),
    )} } }`);
  const [shape] = shapesOf(draft);
  drag(draft, shape, handlesOf(shape, false)[0], { x: 2, y: 4 / 3 }, 1);
  expect(draft.get(["fields"])).toEqual({
    a: {
      polygon: [
        [-2, 0],
        [2, 4],
        [6, 0],
        [2, 4],
      ],
    },
    a_along: "clamp(((x + 2) * 8 + (y - 0) * 0) / 64, 0, 1)",
  });
});

test("handles rewrite only their numbers, among comments and trailing commas", () => {
  const draft = new Draft(`{ "fields": {
    "a": { "circle": { "radius": 5.0 } }, // a ring
    "b": { "path": [[0, /* west */ 0], // start
      [1e1, 0],] },
    "c": "a / 5 + aa / 5 + a / 50", // last
  } }`);
  const move = (name: string, label: string, x: number, y: number) => {
    const shape = shapesOf(draft).find((each) => each.name === name)!;
    drag(
      draft,
      shape,
      handlesOf(shape, true).find((each) => each.label === label)!,
      { x, y },
      1,
    );
  };
  move("a", "Move a", 3.2, 4);
  move("a", "Radius of a", 10, 4);
  move("b", "Move b", 5, 2);
  move("b", "Add a point after 1 of b", 6, 7);
  draft.set(["fields", "d"], 1);
  expect(draft.text).toBe(`{ "fields": {
    "a": { "circle": { "radius": 7, "at": [3, 4] } }, // a ring
    "b": { "path": [[0, /* west */ 2], [6, 7], // start
      [1e1, 2],] },
    "c": "a / 7 + aa / 5 + a / 50", // last
    "d": 1
  } }`);
  expect(removePoint(draft, shapesOf(draft)[1], 1)).toBe(true);
  expect(removePoint(draft, shapesOf(draft)[1], 1)).toBe(false);
  expect(draft.text).toContain("2], // start");
});
