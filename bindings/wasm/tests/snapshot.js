// The `fingerprint` and `channel` lines of tests/pinned/snapshot.c, for Node and for browsers.

export const SEED = 0xfedcba9876543210n;

const VIEWS = [
  { x: -35, y: -4, step: 1, columns: 70, rows: 9 },
  { x: 1e11 - 20.5, y: -999999999000, step: 0.75, columns: 37, rows: 5 },
  { x: -200, y: -40, step: 11.5, columns: 35, rows: 5 },
  { x: -3e5, y: 7e8, step: 901.25, columns: 5, rows: 2 },
  { x: 2000, y: 2000, step: 9, columns: 35, rows: 5, approximate: true },
  { x: -9e11, y: -3e10, step: 47.5, columns: 6, rows: 2, asPoints: true },
];

const MASK = {
  columns: 9,
  rows: 7,
  values: Array.from({ length: 63 }, (_, i) => ((i * i) % 17) / 16),
};

function hashOf(values) {
  let hash = 0n;
  for (const bits of new Uint32Array(values.buffer)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(bits)) * 0xd1342543de82ef95n + 1n);
    hash ^= hash >> 29n;
  }
  return hash.toString(16).padStart(16, "0");
}

/** `fill(view, names)` gives a Float32Array for each name. */
export async function describe(info, fill) {
  const names = info.channels.map(({ name }) => name);
  const lines = [`fingerprint ${info.fingerprint}`];
  for (const [index, view] of VIEWS.entries()) {
    const filled = await fill(view, names);
    lines.push(
      ...names.map((name) => `channel ${index} ${name.slice(0, 40)} ${hashOf(filled[name])}`),
    );
  }
  return lines;
}

export async function snapshot(farwold, text, isa) {
  const rasters = text.includes('"mask"') ? { mask: MASK } : {};
  const world = farwold.parse(text).createWorld(SEED, { rasters, isa });
  const lines = await describe(world.info, (view, names) => {
    const { x, y, step, columns, rows } = view;
    const outputs = Object.fromEntries(
      names.map((name) => [name, new Float32Array(columns * rows)]),
    );
    const xy = Array.from({ length: columns * rows }, (_, i) => [
      x + (i % columns) * step,
      y + Math.floor(i / columns) * step,
    ]);
    return view.asPoints ? world.fillPoints(xy.flat(), outputs) : world.fillGrid(view, outputs);
  });
  world.destroy();
  return lines;
}
