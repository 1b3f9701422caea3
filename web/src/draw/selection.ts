// The controls of the selected shape.
import type { Point } from "../engine/engine";
import { button, element } from "../shell/dom";
import type { Author } from "./author";
import { round } from "./ground";
import { centreOf, type Shape } from "./shapes";

/** The factor with which a drawn shape's height starts. */
const FACTOR = /^(\(?)([\d.]+)(?= \* )/;
/** How far from a settlement's middle, or against a shape's radius, a walk starts. */
const SITE_DISTANCE = 24;
const SHAPE_DISTANCE = 1.05;

export interface SelectionActions {
  remove(shape: Shape): void;
  walk(from: Point, toward: Point): void;
}

function heightSlider(author: Author, { name }: Shape): HTMLElement[] {
  const path = ["fields", `${name}_height`];
  const factor = FACTOR.exec(String(author.draft().get(path)))?.[2];
  if (!factor) return [];
  const most = round(Math.max(3 * Number(factor), 60));
  const range = { min: "1", max: `${most}`, step: "any", value: factor };
  const slider = element("input", { type: "range", ...range });
  const shown = element("output", {}, factor);
  slider.addEventListener("input", () => {
    const draft = author.draft();
    shown.value = String(round(slider.valueAsNumber));
    draft.set(
      path,
      String(draft.get(path)).replace(FACTOR, (_, open: string) => open + shown.value),
    );
    author.write(draft);
  });
  slider.addEventListener("change", () => author.finish());
  return [element("label", {}, "Height", slider), shown];
}

/** Along a path, and otherwise from the south. */
function approach({ form, points, radius, name }: Shape): [Point, Point] {
  const centre = centreOf(points);
  if (form === "path" && points.length > 1 && !name.startsWith("mountains")) {
    const middle = Math.floor((points.length - 1) / 2);
    return [points[middle], points[middle + 1]];
  }
  const isLooked = form === "path" || (form === "circle" && /^(volcano|mountains)/.test(name));
  const back = form === "site" ? SITE_DISTANCE : isLooked ? SHAPE_DISTANCE * radius : 1;
  return [{ x: centre.x, y: centre.y - back }, centre];
}

export function selectionControls(
  author: Author,
  shape: Shape,
  actions: SelectionActions,
): HTMLElement[] {
  return [
    element("strong", {}, shape.name),
    ...heightSlider(author, shape),
    button({}, () => actions.walk(...approach(shape)), "Walk there"),
    button({}, () => actions.remove(shape), "Delete"),
  ];
}
