// The two textures, made in code: a noise, and the shapes of leaves.
import { CanvasTexture, DataTexture, LinearFilter, LinearMipmapLinearFilter } from "three";
import { MathUtils, RepeatWrapping, type Texture } from "three";

const SIDE = 256;
const OCTAVE_CELLS = [8, 16, 32, 64];
const OCTAVE_GAIN = 0.58;
/** Brings the difference between two texels to about the range of a value. */
const SLOPE_GAIN = 3;

/** From 0 to 1, the same after the same `MathUtils.seededRandom(seed)`. */
const random = (): number => MathUtils.seededRandom();

function valueNoise(): Float32Array {
  const sums = new Float32Array(SIDE * SIDE);
  OCTAVE_CELLS.forEach((cells, octave) => {
    const nodes = Array.from({ length: cells * cells }, () => 2 * random() - 1);
    const node = (i: number, j: number): number => nodes[(j % cells) * cells + (i % cells)];
    for (let at = 0; at < sums.length; at++) {
      // Shifted, or the octaves would all be level along the same lines.
      const [x, y] = [at % SIDE, Math.floor(at / SIDE)].map(
        (k) => (k * cells) / SIDE + octave * 0.3,
      );
      const [i, j] = [Math.floor(x), Math.floor(y)];
      const [u, v] = [MathUtils.smoothstep(x - i, 0, 1), MathUtils.smoothstep(y - j, 0, 1)];
      const row = (k: number): number => MathUtils.lerp(node(i, k), node(i + 1, k), u);
      sums[at] += 0.6 * OCTAVE_GAIN ** octave * MathUtils.lerp(row(j), row(j + 1), v);
    }
  });
  const mean = sums.reduce((sum, value) => sum + value) / sums.length;
  return sums.map((value) => value - mean);
}

export function noiseTexture(): Texture {
  MathUtils.seededRandom(5);
  const [first, second] = [valueNoise(), valueNoise()];
  const slope = (at: number, way: number): number =>
    SLOPE_GAIN *
    (first[(at + way) % first.length] - first[(at + first.length - way) % first.length]);
  const texels = new Uint8ClampedArray(first.length * 4);
  first.forEach((value, at) => {
    const parts = [value, slope(at, 1), slope(at, SIDE), second[at]];
    texels.set(
      parts.map((part) => 127.5 * (part + 1)),
      at * 4,
    );
  });
  const texture = new DataTexture(new Uint8Array(texels.buffer), SIDE, SIDE);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.anisotropy = 4;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

/** Red is a leaf's brightness, green a clump of leaves, and blue a frond with its tip at the top. */
export function foliageTexture(): Texture {
  MathUtils.seededRandom(1);
  const canvas = new OffscreenCanvas(SIDE, SIDE);
  const pen = canvas.getContext("2d")!;
  pen.scale(SIDE, SIDE);
  pen.fillRect(0, 0, 1, 1);
  const leaf = (x: number, y: number, length: number, width: number, angle: number): void => {
    pen.beginPath();
    pen.ellipse(x, y, length, width, angle, 0, 2 * Math.PI);
    pen.fill();
  };
  for (let count = 0; count < 170; count++) {
    const [angle, out] = [2 * Math.PI * random(), 0.44 * random() ** 0.6];
    pen.fillStyle = `rgb(${255 * random()} 255 0)`;
    leaf(0.5 + out * Math.cos(angle), 0.5 + out * Math.sin(angle), 0.052, 0.026, 7 * random());
  }
  pen.globalCompositeOperation = "lighter";
  pen.fillStyle = "#00f";
  leaf(0.5, 0.55, 0.05, 0.5, 0);
  for (let y = 0.08; y < 0.96; y += 0.04) {
    for (const way of [-1, 1]) {
      const length = 0.27 * Math.sin(2.5 * y) ** 0.7 * (0.8 + 0.2 * random());
      leaf(0.5 + 0.85 * way * length, y - 0.3 * length, length, 0.015, -way * 0.35);
    }
  }
  const texture = new CanvasTexture(canvas);
  texture.anisotropy = 4;
  return texture;
}
