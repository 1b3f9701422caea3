// The planner and the mesher.
import assert from "node:assert/strict";
import test from "node:test";
import { load } from "farwold";

const farwold = await load();
const biomes = [{ name: "slope", color: "#996633", height: "x - 2.5" }];
const slope = farwold.parse(JSON.stringify({ format: 1, biomes })).createWorld(1);
const chunk = { columns: 2, rows: 2, firstColumn: 0, firstRow: 10, step: 2 };

test("a mesh has the parts that are named, at their lengths and in the axes asked for", () => {
  const names = ["positions", "heights", "indices", "weights", "colors", "waterDepths"];
  const mesh = slope.mesh(chunk, names, { axes: "unity", skirts: true });
  assert.deepEqual(Object.keys(mesh), names);
  assert.deepEqual([...mesh.heights], [-2.5, -0.5, 1.5, -2.5, -0.5, 1.5, -2.5, -0.5, 1.5]);
  assert.deepEqual([...mesh.positions.subarray(24, 27)], [4, 1.5, 4]);
  assert.deepEqual([...mesh.weights], Array(9 + 8).fill(255));
  assert.deepEqual([...mesh.colors.subarray(0, 4)], [0x99, 0x66, 0x33, 255]);
  assert.equal(mesh.indices.length, 6 * (4 + 8));
  assert.equal(Math.max(...mesh.waterDepths), 2.5);
  assert.throws(() => slope.mesh(chunk, ["uvs"]), /no "uvs"; it has positions/);
  assert.throws(() => slope.mesh(chunk, names, { proceed: () => false }), { status: "cancelled" });
});

test("a chunk's instances are its anchored features", () => {
  const world = farwold.parse(farwold.builtin("survival@1")).createWorld(3);
  const whole = { columns: 64, rows: 64, firstColumn: -64, firstRow: 0, step: 1 };
  const labels = (things) => things.map(({ id, name }) => id + name).sort();
  const { instances } = world.mesh(whole, ["instances"]);
  const features = world.features({ x: -64, y: 0, width: 64, height: 64, anchored: true });
  assert.ok(instances.some(({ kind }) => kind === "structure"));
  assert.deepEqual(labels(instances), labels(features.filter(({ depth }) => depth === 0)));
});

test("a planner settles, and builds again what a refresh touches", () => {
  const planner = farwold.createPlanner({ quads: 8, horizon: 100 });
  const settle = () => {
    const built = [];
    do {
      for (const each of planner.update([{ x: 1e9, y: 0 }], 1)) {
        if (each.action !== "build") continue;
        built.push(each);
        planner.finish(each.slot, 100);
      }
    } while (!planner.info.isSettled);
    return built;
  };
  const all = settle();
  assert.equal(planner.info.bytes, 100 * all.length);
  planner.refresh({ x: 1e9 + 4, y: 4, width: 1, height: 1 });
  const finest = settle().filter(({ lod }) => lod === 0);
  assert.deepEqual(
    finest.map(({ firstColumn, firstRow }) => [firstColumn, firstRow]),
    [[1e9, 0]],
  );
  planner.refresh();
  assert.equal(settle().length, all.length);
  planner.destroy();
  assert.throws(() => planner.update([], 0), /has been destroyed/);
  assert.throws(() => farwold.createPlanner({ quads: 7 }), /must be even/);
});
