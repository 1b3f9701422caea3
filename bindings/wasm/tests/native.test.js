// The package finds and draws what the native program does. `make` builds that.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { fileURLToPath, URL } from "node:url";
import { load } from "farwold";
import { PNG } from "pngjs";

const program = fileURLToPath(new URL("../../../build/farwold", import.meta.url));
const farwold = await load();
const open = (name, options) => farwold.parse(farwold.builtin(name)).createWorld("1", options);
const survival = open("survival@1");

const run = (words, ...more) =>
  execFileSync(program, [...words.split(" "), ...more], { stdio: "pipe", maxBuffer: 1 << 26 });
const ask = (words, ...more) => JSON.parse(run(words, ...more, "--json"));

/** The program prints floats with the fewest digits that give them back. */
function comparable({
  id,
  name,
  kind,
  x,
  y,
  bounds,
  level,
  variant,
  height,
  depth,
  rotation,
  scale,
}) {
  const floats = [height, depth, rotation, scale].map(Math.fround);
  return { id, name, kind, x, y, bounds, level, variant, floats };
}

const sorted = (features) => features.map(comparable).sort((a, b) => (a.id < b.id ? -1 : 1));

test("features are the program's, past the first buffer's length too", () => {
  const found = survival.features({ x: -500, y: -500, width: 1000, height: 1000 });
  assert.ok(found.length > 4096);
  assert.deepEqual(sorted(found), sorted(ask("features survival@1 --area -500,-500,1000,1000")));
});

test("a ring's segments are the program's", () => {
  const found = open("ring").features({ x: 0, y: 0, width: 5000, height: 1 }, { kind: "segment" });
  const expected = ask("features ring --kind segment --area 0,0,5000,1");
  assert.deepEqual(sorted(found), sorted(expected));
});

test("the nearest structure, its loot, story and bearings are the program's", () => {
  const { id } = survival.locate("reactor", { x: 0, y: 0 });
  assert.equal(id, ask("locate survival@1 reactor").id);
  const expected = ask(`inspect survival@1 ${id}`);
  const { feature, details } = survival.describe(id);
  const ofType = (type, pick) => details.filter((detail) => detail.type === type).map(pick);
  assert.deepEqual(comparable(feature), comparable(expected));
  assert.deepEqual(
    ofType("container", ({ x, y, name }) => [x, y, name]),
    expected.containers.map(({ x, y, tile }) => [x, y, tile]),
  );
  assert.deepEqual(
    ofType("loot", ({ name, count }) => ({ item: name, count })),
    expected.containers.flatMap(({ loot }) => loot),
  );
  assert.deepEqual(
    ofType("fragment", ({ x, y, name, text }) => ({ x, y, event: name, text })),
    expected.fragments,
  );
  assert.deepEqual(
    ofType("bearing", ({ x, y, name, target, degrees, text }) => ({
      x,
      y,
      name,
      target,
      degrees,
      text,
    })),
    expected.bearings,
  );
});

test("a survey is the program's", () => {
  const { resources, structures, items, crafts } = ask("survey survival@1 --radius 64");
  const tallies = survival.survey({ radius: 64 });
  assert.deepEqual(
    tallies.map(({ name, count, withinReach, lacks }) => [name, count, withinReach, lacks]),
    [...resources, ...structures, ...items, ...crafts].map((each) => [
      each.name,
      each.count,
      each.within_reach,
      each.lacks ?? null,
    ]),
  );
  assert.deepEqual(
    tallies.filter(({ kind }) => kind === "resource").map(({ rating }) => rating),
    resources.map(({ rating }) => rating),
  );
});

test("a search finds the program's seeds", () => {
  const seeds = farwold
    .parse(farwold.builtin("survival@1"))
    .search("coldness > 0", { firstSeed: 3, seedCount: 9 });
  assert.deepEqual(
    seeds.map((seed) => ({ seed: String(seed) })),
    ask("search survival@1 --seeds 3..11 --where", "coldness > 0"),
  );
});

function differences(a, b) {
  assert.equal(a.length, b.length);
  const each = a.map((level, i) => Math.abs(level - b[i]));
  return {
    greatest: each.reduce((most, one) => Math.max(most, one)),
    mean: each.reduce((sum, one) => sum + one) / each.length,
  };
}

const PICTURES = [
  ["highlands@1", { x: -512, y: -256, step: 8 }],
  ["survival@1", { x: -8, y: -70, step: 0.125 }],
  ["survival@1", { x: 0, y: 0, step: 4, channel: "moisture" }],
  ["ring", { x: 900, y: -32, step: 2 }],
];

for (const [name, corner] of PICTURES) {
  const { x, y, step, channel } = corner;
  const view = { ...corner, columns: 128, rows: 64 };
  const title = `${name}'s ${channel ?? "terrain"} at step ${step}`;
  const world = open(name);

  // The renderer, unlike the core, uses the C library's powers and sines, which may round apart.
  test(`${title} is the program's picture, to one level`, () => {
    const area = [x, y, view.columns * step, view.rows * step].join();
    const words = `map ${name} --area ${area} --step ${step} --no-legend --no-marks -o -`;
    const { data } = PNG.sync.read(run(words, ...(channel ? ["--channel", channel] : [])));
    assert.ok(differences(world.draw(view).data, data).greatest <= 1);
    assert.ok(differences(open(name, { quickPictures: true }).draw(view).data, data).mean < 2);
  });

  test(`${title} is the same when drawn in quarters`, () => {
    const range = channel && world.channelRange(channel, view);
    const whole = world.draw(view).data;
    for (const [left, top] of [
      [0, 0],
      [64, 0],
      [0, 32],
      [64, 32],
    ]) {
      const place = { x: x + left * step, y: y + (32 - top) * step };
      const { data } = world.draw({ ...view, ...place, range, columns: 64, rows: 32 });
      const part = whole.filter((_, i) => (i & 256) === left * 4 && ((i >> 9) & 32) === top);
      assert.equal(differences(data, part).greatest, 0);
    }
  });
}

test("the schema is the program's", () => {
  assert.deepEqual(farwold.schema(), JSON.parse(run("schema")));
});
