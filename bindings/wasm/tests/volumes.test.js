// Volumes, cave features, slices and cross-sections.
import assert from "node:assert/strict";
import test from "node:test";
import { load } from "farwold";

const farwold = await load();
const open = (keys) => farwold.parse(JSON.stringify({ format: 1, ...keys })).createWorld("1");
const solid = open({
  sea_level: -1000,
  caves: { entrances: 0, overhangs: { amount: 0 }, arches: { amount: 0 } },
  biomes: [{ name: "ground", height: "x / 2 + y / 4" }],
});
const box = { x: -1, y: 0, z: -0.875, step: 0.5, columns: 4, rows: 3, slices: 5 };

test("a volume runs along x, then y, then z", () => {
  const outputs = { density: new Float32Array(60), block: new Uint16Array(60) };
  const { density, block } = solid.fillVolume(box, outputs);
  density.forEach((value, n) => {
    const [i, j, k] = [n % 4, Math.floor(n / 4) % 3, Math.floor(n / 12)];
    const depth = (i / 2 - 1) / 2 + j / 8 - (k / 2 - 0.875);
    assert.ok(Math.abs(value - depth / Math.hypot(0.5, 0.25, 1)) < 1e-4);
    assert.equal(solid.info.tiles[block[n]].flags.includes("empty"), depth <= 0);
  });
  const top = solid.fillVolume({ ...box, firstSlice: 4, slices: 1 }, { density: density.slice() });
  assert.deepEqual(top.density.slice(0, 12), density.slice(48));
  assert.throws(() => solid.fillVolume(box, { density: new Float32Array(59) }), /59 of 60/);
});

test("boxes are classified", () => {
  assert.deepEqual(solid.classifyVolume({ ...box, z: -200 }), ["rock"]);
  assert.deepEqual(solid.classifyVolume({ ...box, z: 200 }), ["air"]);
  assert.deepEqual(solid.classifyVolume(box), ["rock", "air"]);
});

test("a volume's mesh lies on its ground, however many vertices it needs", () => {
  const wide = { x: 0.5, y: 0.5, z: 0.5, step: 1, columns: 300, rows: 200, slices: 210 };
  const { positions, indices, tiles } = solid.meshVolume(wide, ["positions", "indices", "tiles"]);
  assert.ok(tiles.length > 300 * 200);
  assert.equal(
    indices.reduce((a, b) => Math.max(a, b)),
    tiles.length - 1,
  );
  tiles.forEach((tile, n) => {
    const [x, y, z] = positions.subarray(3 * n, 3 * n + 3);
    assert.ok(Math.abs(x / 2 + y / 4 - z) < 0.05);
    assert.equal(solid.info.tiles[tile].name, "soil");
  });
  const cubes = solid.meshVolume({ ...wide, columns: 8, rows: 8 }, ["positions"], { blocks: true });
  assert.ok(cubes.positions.length > 0 && cubes.positions.every(Number.isInteger));
  assert.throws(() => solid.meshVolume(box, ["heights"]), /no weights, heights/);
});

test("the finest chunk at an entrance has its dark cave", () => {
  const hollow = open({ caves: {}, biomes: [{ name: "ground", height: 200 }] });
  const { x, y } = hollow.locate("cave");
  const chunk = { columns: 128, rows: 128, firstColumn: x - 64, firstRow: y - 64, step: 1 };
  const isDark = (lod, caves) =>
    hollow.mesh({ ...chunk, lod }, ["colors"], { caves }).colors.some((v, n) => n % 4 === 3 && !v);
  assert.deepEqual([isDark(0, true), isDark(1, true), isDark(0, false)], [true, false, false]);
});

test("an entrance is located and listed", () => {
  const hollow = open({ caves: {}, biomes: [{ name: "ground", height: 200 }] });
  const mouth = hollow.locate("cave");
  assert.deepEqual([mouth.kind, mouth.name], ["cave", "cave"]);
  const found = hollow.features({ x: mouth.x, y: mouth.y, width: 1, height: 1 }, { kind: "cave" });
  assert.ok(found.some(({ id }) => id === mouth.id));
  assert.equal(solid.locate("cave", { x: 0, y: 0 }, { within: 64 }), null);
});

test("a section has sky over its ground, and a slice crosses it", () => {
  const view = { x: 0, y: 0, z: 0.25, step: 1, columns: 20, rows: 12 };
  const { data } = solid.draw({ ...view, direction: [3, 4] });
  for (let n = 0; n < 20 * 12; n++) {
    const isSky = data.slice(4 * n, 4 * n + 3).join() === "207,227,242";
    assert.equal(isSky, 11.25 - Math.floor(n / 20) > (n % 20) / 2);
  }
  const ramp = { ...view, rows: 1, channel: "density", range: [-4, 4] };
  assert.deepEqual(solid.draw(ramp), solid.draw({ ...ramp, direction: [1, 0] }));
  assert.throws(() => solid.draw({ ...view, direction: [0, 0] }), /direction/);
});
