// Finds the number at a position, and a range worth sliding it over.
import type { EditorState } from "@codemirror/state";
import { matchAt, outlineOf } from "./outline";
import type { Span } from "./outline";
import { ruleAt, takesExpression } from "./schema";
import type { Schema } from "./schema";

export interface SliderRange {
  low: number;
  high: number;
  step: number;
}

// A minus is the number's own only where it cannot be a subtraction.
const NUMBER =
  /(?:(?<=(?:^|["(,<>=+*/-]|\b(?:and|or|not))\s{0,40})-)?(?<![\p{L}\p{N}_.])(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/giu;

const FEWEST_STEPS = 100;
const FEW_WHOLE_NUMBERS = 32;
const SMALL_SHARE = 0.05;

/** The least of 1, 2 or 5 times a power of ten that is at least `value`. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((factor) => factor * power >= value) ?? 10);
}

/** Drops the binary dust of sums such as 0.1 + 0.2. */
function roundOff(value: number): number {
  return Number(value.toPrecision(14));
}

/** A schema's bounds are mostly far too wide to slide over, so the value sets the scale. */
function sliderRangeFor(written: number, form: Schema): SliderRange | null {
  const { minimum = -Infinity, maximum = Infinity } = form;
  const isWhole = form.type === "integer";
  const value = Math.min(Math.max(written, minimum), maximum);
  const isNarrow = isWhole
    ? maximum - minimum <= FEW_WHOLE_NUMBERS
    : maximum - minimum <= 1 && value >= SMALL_SHARE;
  const size = Math.max(2 * Math.abs(value), isWhole ? 10 : 0);
  const reach = isNarrow ? Infinity : roundUp(size || 1);
  const low = Math.max(minimum, value > 0 ? 0 : -reach);
  const high = Math.min(maximum, reach);
  const fine = roundOff(10 ** Math.floor(Math.log10((high - low) / FEWEST_STEPS) + 1e-9));
  const step = isWhole ? Math.max(1, fine) : fine;
  if (!(low < high && step > 0 && Number.isFinite(step))) return null;
  return { low: roundOff(Math.ceil(roundOff(low / step)) * step), high: roundOff(high), step };
}

export function numberAt(state: EditorState, position: number): (Span & SliderRange) | null {
  const place = outlineOf(state.doc).placeAt(position);
  if (!place?.token || place.atKey) return null;
  const rule = ruleAt(state, place.path);
  const isQuoted = place.token.text.startsWith('"');
  if (isQuoted && !takesExpression(rule)) return null;
  const span = matchAt(place.token, position, NUMBER);
  const form = rule?.forms.find(({ type }) => type === "number" || type === "integer");
  const range = span && sliderRangeFor(Number(span.text), (isQuoted ? undefined : form) ?? {});
  return span && range && { ...span, ...range };
}
