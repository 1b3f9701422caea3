// The package's own behaviour: arrays, options, errors, callbacks and memory.
/* global WebAssembly */
import assert from "node:assert/strict";
import test from "node:test";
import { compile, Farwold, load } from "farwold";

const farwold = await load();
const parse = (recipe) => farwold.parse(JSON.stringify({ format: 1, ...recipe }));
const slope = parse({
  traits: { tilt: [1, 3] },
  biomes: [
    { name: "slope", color: "#336699", height: "tilt * x + y", properties: { cost: 2, note: "é" } },
  ],
});
const survival = farwold.parse(farwold.builtin("survival@1"));
const grid = { x: 10, y: 100, step: 0.5, columns: 2, rows: 2 };

test("the module imports only its two callbacks", async () => {
  const names = WebAssembly.Module.imports(await compile()).map(({ name }) => name);
  assert.deepEqual(names.sort(), ["proceed", "report"]);
});

test("a channel's range is that of the grid's own columns and rows", () => {
  const world = slope.createWorld(1, { traits: { tilt: 2 } });
  const part = { x: 0, y: 0, step: 2, columns: 2, rows: 2, firstColumn: 500, firstRow: 50 };
  assert.deepEqual(world.channelRange("height", part), [2 * 1000 + 100, 2 * 1002 + 102]);
});

test("rays stop on the sea, or go through it to the slope", () => {
  const world = slope.createWorld(1, { traits: { tilt: 2 } });
  const down = { origin: [-3, 2, 12], direction: [0, 0, -5], length: 32 };
  const hits = world.raycast([down, { ...down, throughWater: true }, { ...down, length: 9 }]);
  assert.deepEqual(
    hits.map(({ type, distance, position }) => [type, distance, ...position]),
    [
      ["water", 12, -3, 2, 0],
      ["ground", 16, -3, 2, -4],
      ["nothing", 9, -3, 2, 3],
    ],
  );
  assert.ok(Math.abs(hits[1].normal[0] + 2 / Math.sqrt(6)) < 1e-12);
  assert.deepEqual(world.raycast([]), []);
  assert.throws(() => world.raycast([{ ...down, direction: [0, 0, 0] }]), { status: "argument" });
  assert.throws(() => world.raycast([{ ...down, origin: [0, 0] }]), /origin\[2\] must be a number/);
});

test("each kind of array gets the heights of the formula, rounded and saturated", () => {
  const world = slope.createWorld(1, { traits: { tilt: 2 } });
  const heights = (array, more) => [
    ...world.fillGrid({ ...grid, ...more }, { height: array }).height,
  ];
  assert.deepEqual(heights(new Float32Array(4)), [120, 121, 120.5, 121.5]);
  assert.deepEqual(heights(new Float64Array(9).subarray(4)), [120, 121, 120.5, 121.5, 0]);
  assert.deepEqual(heights(new Uint8Array(4), { step: 100 }), [120, 255, 220, 255]);
  assert.deepEqual(heights(new Uint16Array(4), { step: 100 }), [120, 320, 220, 420]);
  assert.deepEqual(
    heights(new Int32Array(4), { step: 100, firstColumn: -1, firstRow: -2 }),
    [-280, -80, -180, 20],
  );
});

test("a grid can be read in place, but the library cannot be called meanwhile", () => {
  const world = slope.createWorld(1, { traits: { tilt: 2 } });
  const read = (use) => world.readGrid(grid, ["biome", "height"], use);
  assert.deepEqual(
    read(({ biome, height }) => [...biome, ...height]),
    [0, 0, 0, 0, 120, 121, 120.5, 121.5],
  );
  assert.throws(() => read(() => world.locate("slope")), { status: "argument" });
});

test("entries carry the recipe's colours, properties, flags and links", () => {
  const { info } = slope.createWorld(2n ** 64n - 1n, { traits: { tilt: 1.5 } });
  const [{ color, properties }] = info.biomes;
  assert.deepEqual([color, properties], [0x336699, { cost: 2, note: "é" }]);
  const [{ name, value, minimum, maximum, flags }] = info.traits;
  assert.deepEqual([name, value, minimum, maximum, flags], ["tilt", 1.5, 1, 3, ["supplied"]]);
  assert.equal(info.seed, 2n ** 64n - 1n);
  const world = survival.createWorld(1);
  const { links } = world.info.items[world.find("item", "axe")];
  assert.deepEqual(links.map(({ role, name, count }) => `${role} ${name} ${count}`).sort(), [
    "ingredient branch 2",
    "ingredient stone 2",
  ]);
});

test("unlit ground has its biome's colour, across blocks", () => {
  const world = parse({
    blend: { radius: 0 },
    biomes: [
      { name: "corner", when: "x >= 260 and y >= 65", color: "#aa3311", height: 1 },
      { name: "rest", color: "#44bb22", height: 1 },
    ],
  }).createWorld(1);
  const colors = world.groundColors({ x: 0, y: 0, step: 1, columns: 300, rows: 70 });
  const expected = Array.from({ length: 300 * 70 }, (_, i) =>
    i % 300 >= 260 && i >= 65 * 300 ? [0xaa, 0x33, 0x11] : [0x44, 0xbb, 0x22],
  );
  assert.deepEqual(colors, Uint8Array.from(expected.flat()));
});

test("a ring's places and outline lie where its circle puts them", () => {
  const world = farwold.parse(farwold.builtin("ring@2")).createWorld(1);
  const { circumference } = world.info;
  const radius = circumference / (2 * Math.PI);
  const near = (a, b) => assert.ok(Math.abs(a - b) < 0.01, `${a} is not ${b}`);
  const { position, up } = world.ringToPlane(circumference / 4, 10);
  [radius + 10, 0, 1, 0].forEach((value, i) => near([...position, ...up][i], value));
  near(world.ringFromPlane(0, -radius - 5).x, circumference / 2);
  const outline = world.ringOutline({ x: 100, length: 50, surface: true });
  assert.deepEqual([outline[0].x, outline.at(-1).x], [100, 150]);
  outline.forEach((vertex) => near(Math.hypot(...vertex.position), radius + vertex.altitude));
  assert.ok(new Set(world.ringOutline({ x: 100, length: 50 }).map(({ line }) => line)).size > 1);
  assert.ok(world.globeReach() > radius + outline[0].altitude);
});

test("a faulty recipe gives its place, and a doubtful one a warning", () => {
  assert.throws(
    () => farwold.parse('{"format": 1,\n "biomes": [{"name": "a", "heigth": 1}]}', "mine.json"),
    ({ status, message, findings: [first] }) => {
      assert.deepEqual([status, first.severity, first.line], ["recipe", "error", 2]);
      return /^mine\.json:2:\d+: .*"height"/.test(message);
    },
  );
  const { warnings } = parse({ clusters: { noise: "value", scale: 9 }, biomes: [{ name: "a" }] });
  assert.deepEqual(
    warnings.map(({ severity, path }) => [severity, path]),
    [["warning", "clusters"]],
  );
});

test("bad arguments are refused by name, and the world works on", () => {
  const world = slope.createWorld(1);
  const height = new Float32Array(4);
  const refusals = [
    [() => world.fillGrid({ ...grid, columns: 1.5 }, { height }), /columns must be a whole/],
    [() => world.fillGrid({ ...grid, rows: 3 }, { height }), /"height" has room for 4 of 6/],
    [() => world.fillGrid({ ...grid, x: "3" }, { height }), /x must be a number/],
    [() => world.fillGrid({ ...grid, x: NaN }, { height }), { status: "range" }],
    [() => world.fillGrid(grid, { height: [0, 0, 0, 0] }), /Float32Array/],
    [() => world.fillGrid(grid, { heigth: height }), /did you mean "height"/],
    [() => world.fillPoints([1, 2, 3], { height }), /pairs/],
    [() => world.features({ x: 0, y: 0, width: 1, height: 1 }, { kind: "tree" }), /kind must be/],
    [() => world.describe("12"), /32 hexadecimal digits/],
    [() => world.locate("slop"), { status: "not_found" }],
    [() => world.draw({ ...grid, step: 0 }), /step/],
    [() => world.draw({ ...grid, x: 2e12 }), /edge/],
    [() => world.draw({ ...grid, level: 1 }), /no level 1/],
    [() => world.draw({ ...grid, globe: true }), /only a ring/],
    [() => world.draw({ ...grid, columns: 24000, rows: 24000 }), { status: "memory" }],
    [() => slope.createWorld(-1), /seed/],
    [() => slope.createWorld(2 ** 60), /seed/],
    [() => slope.createWorld("a\0b"), /zero character/],
    [() => slope.createWorld(1, { rasters: { a: { columns: 2, rows: 2, values: [1] } } }), /"a"/],
    [() => slope.search("tilt >", { seedCount: 1 }), { status: "recipe" }],
    [() => farwold.builtin("moon"), /continents@1/],
    [() => farwold.parse({ format: 1 }), /JSON\.stringify/],
  ];
  refusals.forEach(([call, expected]) => assert.throws(call, expected));
  assert.equal(world.fillPoints([0, 7], { height }).height[0], 7);
});

test("locating what is out of reach gives null", () => {
  assert.equal(survival.createWorld(1).locate("reactor", { x: 0, y: 0 }, { within: 1 }), null);
});

test("proceed can cancel, throw, and not call back in", () => {
  const world = survival.createWorld(1);
  assert.throws(() => world.survey({ proceed: () => false }), { status: "cancelled" });
  assert.throws(() => world.survey({ proceed: () => JSON.parse("{") }), SyntaxError);
  assert.throws(() => world.survey({ proceed: () => world.survey() }), /must not call/);
  assert.deepEqual(world.survey({ radius: 32, proceed: () => true }), world.survey({ radius: 32 }));
});

test("a world outlives its recipe, and a destroyed one says so", () => {
  const recipe = parse({ biomes: [{ name: "a", height: "x" }] });
  const world = recipe.createWorld(1);
  recipe.destroy();
  recipe.destroy();
  parse({ biomes: [{ name: "b", height: "y" }] });
  assert.equal(world.fillPoints([3, 4], { height: new Float32Array(1) }).height[0], 3);
  world.destroy();
  world.destroy();
  assert.throws(() => world.draw(grid), /world has been destroyed/);
  assert.throws(() => recipe.createWorld(1), /recipe has been destroyed/);
});

test("memory stays constant through many worlds and zooms", async () => {
  const fresh = await load();
  const work = (seed) => {
    const recipe = fresh.parse('{"format": 1, "biomes": [{"name": "a", "height": "x"}]}');
    const world = recipe.createWorld(seed, { quickPictures: true });
    for (let step = 1; step <= 40; step++) {
      world.draw({ x: 0, y: 0, step, columns: 8, rows: 8 });
    }
    assert.throws(() => recipe.createWorld(seed, { traits: { unknown: 1 } }));
    recipe.destroy();
    world.destroy();
  };
  work(0);
  work(1);
  const before = fresh.memoryBytes;
  for (let seed = 2; seed < 30; seed++) {
    work(seed);
  }
  assert.equal(fresh.memoryBytes, before);
});

test("a recipe's world does not depend on the recipes that were parsed before", async () => {
  const module = await compile();
  const heights = (library, change) => {
    const height = { noise: "perlin", scale: 50, octaves: 2, spread: "even", ...change };
    const recipe = library.parse(JSON.stringify({ format: 1, biomes: [{ name: "a", height }] }));
    const world = recipe.createWorld(1);
    const filled = world.fillGrid(grid, { height: new Float32Array(4) });
    // As an editor does, so that only the instance keeps the recipe for the next parse.
    recipe.destroy();
    world.destroy();
    return filled;
  };
  const shapes = [{}, { gain: 0.9 }, { octaves: 3 }, { fractal: "ridged" }, { noise: "value" }];
  const ignored = [{ scale: 7 }, { lacunarity: 3 }, { warp: 20 }, { range: [0, 9] }];
  for (const change of [...shapes, ...ignored]) {
    heights(farwold, {});
    assert.throws(() => farwold.parse("{"), { status: "recipe" });
    assert.deepEqual(heights(farwold, change), heights(await Farwold.create(module), change));
  }
});
