// The names that an expression can use. The schema does not list the language's own.
import type { Outline } from "./outline";

export interface Name {
  label: string;
  type: "function" | "keyword" | "constant" | "variable";
  detail: string;
  info: string;
}

export const NAME_PATTERN = /(?<![\p{L}\p{N}_.])[\p{L}_][\p{L}\p{N}_]*/gu;

const LONGEST_DEFINITION = 200;

const FUNCTIONS: Record<string, string> = {
  "min(a, b, ...)": "The least.",
  "max(a, b, ...)": "The greatest.",
  "abs(a)": "`a` without its sign.",
  "floor(a)": "`a` rounded down.",
  "sqrt(a)": "The square root, or 0 if `a` is negative.",
  "hypot(a, b)": "The length of the vector (`a`, `b`).",
  "clamp(a, low, high)": "`a`, kept between the bounds.",
  "lerp(a, b, t)": "`a` at 0 and `b` at 1. `t` is not clamped.",
  "smoothstep(from, to, a)": "0 at `from`, easing to 1 at `to`.",
  "if(condition, then, otherwise)": "`then` where the condition holds, and `otherwise` elsewhere.",
  "pow(a, exponent)": "`a` to that power, or 0 where it has no real value.",
  "exp(a)": "e to the power `a`.",
  "sin(radians)": "The sine.",
  "cos(radians)": "The cosine.",
  "curve(a, x0, y0, x1, y1, ...)": "A smooth curve through the points, flat past its ends.",
  "biome(NAME)": "1 in that biome or overlay. Fields and biomes' rules cannot use it.",
  "material(NAME)": "That material's weight. Only resources can use it.",
};

const WORDS: Record<string, string> = {
  x: "The position, eastward.",
  y: "The position, northward.",
  pi: "3.14159…",
  true: "1.",
  false: "0.",
  and: "True where both sides are.",
  or: "True where either side is.",
  not: "True where what follows is 0.",
  height: "The ground's height. Fields and biomes' rules cannot use it.",
  water: "The water's depth. Fields and biomes' rules cannot use it.",
  slope: "Rise over run. Fields, biomes' rules and overlays cannot use it.",
  level: "0 on the surface. Only resources can use it.",
};

/** These exist only in a recipe that has `rivers`. */
const RIVER_WORDS: Record<string, string> = {
  flow: "The rain that has gathered in the river here; 0 outside one.",
  river_distance: "To the edge of the nearest river or lake: 0 in it, and at most `valley`.",
  river_width: "The width of the nearest river or lake; 0 far from any.",
};

const ASPECT_WORDS: Record<string, string> = {
  aspect: "The compass direction downhill, in degrees. It is known wherever `slope` is.",
  northness: "The normal's north part, from -1 to 1. It is known wherever `slope` is.",
  eastness: "The normal's east part, from -1 to 1. It is known wherever `slope` is.",
};

const CLIMATE_WORDS: Record<string, string> = {
  temperature: "On the ground. In fields and biomes it is `base_temperature`.",
  rainfall: "The climate's `rain`, times `rain_factor`.",
  latitude: "The climate's `latitude`, in degrees.",
  sea_temperature: "The temperature at sea level.",
  broad_height: "The climate's `height`; by default the biomes' own heights.",
  base_temperature: "The temperature at `broad_height`.",
  rain_factor: "Up to 2 on slopes that face the wind, and towards 0 behind ranges.",
};

function definedUnder(
  outline: Outline,
  section: string,
  detail: string,
  type: Name["type"],
): Name[] {
  return (outline.nodeAt([section])?.children ?? []).flatMap(({ type: kind, children = [] }) => {
    const [key, value] = children;
    if (kind !== "property" || !key || !value) return [];
    const end = value.offset + Math.min(value.length, LONGEST_DEFINITION);
    const info = outline.text.slice(value.offset, end).replace(/\s+/g, " ");
    return { label: String(key.value), type, detail, info };
  });
}

export function biomesIn(outline: Outline): Name[] {
  return ["biomes", "overlays"].flatMap((section) =>
    (outline.nodeAt([section])?.children ?? []).flatMap((_, index): Name[] => {
      const label: unknown = outline.nodeAt([section, index, "name"])?.value;
      const info = `One of the recipe's ${section}.`;
      return typeof label === "string" ? [{ label, type: "constant", detail: "", info }] : [];
    }),
  );
}

export function namesIn(outline: Outline): Name[] {
  const names = [
    ...definedUnder(outline, "fields", "field", "variable"),
    ...definedUnder(outline, "traits", "trait", "constant"),
  ];
  const clusters: unknown = outline.nodeAt(["clusters", "field"])?.value;
  if (typeof clusters === "string") {
    names.push({
      label: clusters,
      type: "variable",
      detail: "field",
      info: "The clusters' noise.",
    });
  }
  for (const [usage, info] of Object.entries(FUNCTIONS)) {
    const open = usage.indexOf("(");
    names.push({ label: usage.slice(0, open), type: "function", detail: usage.slice(open), info });
  }
  const hasAspect = ["materials", "climate", "landforms"].some((key) => outline.nodeAt([key]));
  const words = {
    ...WORDS,
    ...(hasAspect && ASPECT_WORDS),
    ...(outline.nodeAt(["climate"]) && CLIMATE_WORDS),
  };
  for (const [label, info] of Object.entries(words)) {
    names.push({ label, type: "keyword", detail: "", info });
  }
  for (const [label, meaning] of Object.entries(outline.nodeAt(["rivers"]) ? RIVER_WORDS : {})) {
    const info = `${meaning} Fields and biomes' rules cannot use it.`;
    names.push({ label, type: "keyword", detail: "", info });
  }
  if (outline.nodeAt(["roads"])) {
    const info =
      "To the nearest road's edge: 0 on it, and at most 32. For materials and resources.";
    names.push({ label: "road_distance", type: "keyword", detail: "", info });
  }
  return names;
}
