// Edits: making, showing and saving them.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { load } from "farwold";

const farwold = await load();
const FLAT = JSON.stringify({
  format: 1,
  biomes: [{ name: "plain", height: 10 }],
  tiles: [{ name: "turf" }, { name: "brick" }],
  materials: [{ name: "grass" }, { name: "sand", weight: "x > 500" }],
  resources: [{ name: "tree", density: 0.01 }],
  caves: { entrances: 0, overhangs: { amount: 0 }, arches: { amount: 0 } },
});
const MOUND = { type: "raise", x: 20, y: 30, radius: 4, falloff: 2, height: 5 };
const open = (seed = 1) => farwold.parse(FLAT).createWorld(seed);

function at(world, channel, x, y, z) {
  const outputs = { [channel]: new Float32Array(1) };
  if (z === undefined) world.fillPoints([x, y], outputs);
  else world.fillVolume({ x, y, z, step: 1, columns: 1, rows: 1, slices: 1 }, outputs);
  return outputs[channel][0];
}

test("each type of edit shows", () => {
  const world = open();
  const edits = world.createEdits();
  const tree = world.locate("tree", { x: 0, y: 0 });
  assert.deepEqual(edits.add(MOUND), { x: 13, y: 23, width: 15, height: 15 });
  edits.add({ type: "level", x: 50, y: 0, halfSize: [2, 1], height: 3 });
  edits.add({ type: "dig", x: 100, y: 0, z: -20, radius: 3 });
  edits.add({ type: "fill", x: 100, y: 0, z: -20, halfSize: [0.5, 0.5, 0.5], tile: "brick" });
  edits.add({ type: "tile", x: 150, y: 0, tile: "brick" });
  edits.add({ type: "ground_tile", x: 151, y: 0, tile: "brick" });
  edits.add({ type: "material", x: 200, y: 0, radius: 2, falloff: 2, material: "sand" });
  edits.add({ type: "remove", id: tree.id });
  world.setEdits(edits);
  const tile = (...place) => world.info.tiles[at(world, ...place)].name;
  assert.equal(at(world, "height", 25, 30), 12.5);
  assert.deepEqual([at(world, "height", 52, 1), at(world, "height", 51, 2)], [3, 10]);
  assert.deepEqual([tile("block", 100, 0, -20), tile("block", 101, 0, -20)], ["brick", "air"]);
  assert.deepEqual([tile("tile", 150, 0), tile("ground_tile", 151, 0)], ["brick", "brick"]);
  assert.notEqual(tile("ground_tile", 150, 0), "brick");
  assert.equal(at(world, "material:sand", 203, 0), 0.5);
  assert.throws(() => world.describe(tree.id), { status: "not_found", message: /removed/ });
});

test("samples, meshes and pictures keep the edits as they were given", () => {
  const world = open();
  const edits = world.createEdits();
  const grid = { x: 0, y: 0, step: 1, columns: 40, rows: 40 };
  const plain = world.draw(grid).data;
  edits.add(MOUND);
  world.setEdits(edits);
  edits.add(MOUND);
  edits.destroy();
  assert.equal(at(world, "height", 20, 30), 15);
  assert.equal(Math.max(...world.mesh(grid, ["heights"]).heights), 15);
  assert.notDeepEqual(world.draw(grid).data, plain);
  world.setEdits(null);
  assert.deepEqual(world.draw(grid).data, plain);
});

test("the bytes are those of the manual", () => {
  const world = open();
  const edits = world.createEdits();
  edits.add(MOUND);
  const expected = Buffer.alloc(96);
  expected.write("FWED\x01\0\0\0\x60");
  expected.writeBigUInt64LE(BigInt(`0x${world.info.fingerprint}`), 16);
  expected.writeFloatLE(5, 44);
  for (const [offset, value] of Object.entries({ 40: 1, 48: 5120, 56: 7680, 84: 1024, 88: 512 })) {
    expected.writeUInt32LE(value, Number(offset));
  }
  // A gzip stream ends with the CRC-32 and the length of its data.
  expected.set(gzipSync(expected.subarray(0, 92)).subarray(-8, -4), 92);
  assert.deepEqual(Buffer.from(edits.save()), expected);
});

test("regions are saved, loaded and unloaded", () => {
  const edits = open().createEdits();
  assert.equal(edits.save().length, 0);
  edits.load(new Uint8Array());
  edits.add(MOUND);
  const earlier = edits.copy();
  edits.add({ ...MOUND, x: -300, y: 600 });
  const far = { column: -2, row: 2 };
  assert.equal(edits.regions().length, 2);
  assert.deepEqual(edits.regions(earlier), [far]);
  const view = Uint8Array.of(0, ...edits.save(far)).subarray(1);
  assert.deepEqual(earlier.load(view), { x: -513, y: 511, width: 258, height: 258 });
  assert.deepEqual(earlier.save(), edits.save());
  edits.unload({ column: 0, row: 0 });
  assert.deepEqual(edits.regions(), [far]);
});

test("mistakes name their cause and change nothing", async () => {
  const [world, other] = [open(), open(2)];
  const edits = world.createEdits();
  edits.add(MOUND);
  const saved = edits.save();
  assert.throws(() => edits.load(saved.subarray(0, -1)), { status: "damaged" });
  assert.throws(() => other.createEdits().load(saved), { status: "other_world" });
  assert.throws(() => other.setEdits(edits), { status: "other_world" });
  assert.throws(() => edits.load("FWED"), /Uint8Array/);
  assert.throws(() => edits.add({ ...MOUND, type: "rise" }), /rise/);
  assert.throws(() => edits.add({ type: "tile", x: 0, y: 0, tile: "brik" }), /brick/);
  assert.throws(() => edits.add({ type: "tile", x: 0, y: 0 }), /needs a tile/);
  assert.throws(() => edits.add({ type: "material", x: 0, y: 0, radius: 1 }), /needs a material/);
  const stranger = (await load()).parse(FLAT).createWorld(1);
  assert.throws(() => stranger.setEdits(edits), /another instance/);
  world.destroy();
  assert.throws(() => edits.add(MOUND), /destroyed/);
  assert.deepEqual(edits.save(), saved);
  edits.destroy();
  assert.throws(() => edits.save(), /destroyed/);
});
