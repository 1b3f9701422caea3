// Reaches agree with one another and with the channels.
import assert from "node:assert/strict";
import test from "node:test";
import { load } from "farwold";

const farwold = await load();
const open = (name) => farwold.parse(farwold.builtin(name)).createWorld(1);
const height = { noise: "perlin", scale: 900, octaves: 3, range: [-40, 90] };
const recipe = { format: 1, sea_level: 5, rivers: { spacing: 64, cut: 0 } };
const world = farwold
  .parse(JSON.stringify({ ...recipe, biomes: [{ name: "land", height }] }))
  .createWorld(1);
const reaches = world.reaches({ x: -2000, y: -2000, width: 4000, height: 4000 });

test("a reach falls to the sea, a lake, or the start of one with no less flow", () => {
  const ends = new Set();
  for (const { x, y, points, flow, into } of reaches) {
    assert.deepEqual([points[0].x, points[0].y], [x, y]);
    assert.ok(points.every(({ height }, i) => i === 0 || height <= points[i - 1].height));
    const isJoined = into !== "sea" && into !== "lake";
    ends.add(isJoined ? "river" : into);
    if (into === "sea") assert.equal(points.at(-1).height, world.info.seaLevel);
    if (!isJoined) continue;
    const next = world.reach(into);
    assert.deepEqual([next.x, next.y], [points.at(-1).x, points.at(-1).y]);
    assert.ok(next.flow >= flow);
  }
  assert.deepEqual([...ends].sort(), ["lake", "river", "sea"]);
});

test("halfway along, a reach's surface, width and flow are the channels'", () => {
  const joined = reaches.filter(({ into }) => into !== "sea" && into !== "lake");
  const middles = joined.map(({ points, flow }) => ({ ...points[points.length >> 1], flow }));
  const names = ["height", "water", "river_width", "flow"];
  const found = world.fillPoints(
    middles.flatMap(({ x, y }) => [x, y]),
    Object.fromEntries(names.map((name) => [name, new Float32Array(middles.length)])),
  );
  // Near a confluence, the channels are a mixture of the reaches there.
  const agreeing = middles.filter(
    ({ height, width, flow }, i) =>
      Math.abs(found.height[i] + found.water[i] - height) < 0.05 &&
      Math.abs(found.river_width[i] / width - 1) < 0.05 &&
      Math.abs(found.flow[i] / flow - 1) < 0.05,
  );
  assert.ok(agreeing.length > 0.8 * middles.length, `${agreeing.length} of ${middles.length}`);
});

test("the nearest river is a reach, and nothing else passes for one", () => {
  const { id, name } = world.locate("river");
  assert.deepEqual([name, world.reach(id).kind], ["river", "river"]);
  assert.equal(world.locate("river", { x: 0.5, y: 0.5 }, { within: 0.1 }), null);
  const survival = open("survival@1");
  assert.throws(() => survival.reach(survival.locate("reactor").id), /a structure, not a reach/);
  assert.deepEqual(open("highlands@1").info.rivers, []);
});
