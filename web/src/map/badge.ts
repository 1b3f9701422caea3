// The badge of a structure, an opening or the spawn. A structure has the shape and colour of `farwold map`.
import type { Entry } from "../engine/engine";
import { cssColor } from "./elements";

const SVG = "http://www.w3.org/2000/svg";
const SPAWN_COLOR = 0xffe14d;
const STAR = "M0-10 2.6-3.6 9.5-3.1 4.2 1.4 5.9 8.1 0 4.4-5.9 8.1-4.2 1.4-9.5-3.1-2.6-3.6Z";
const MOUTH = "M-5.5 4.5V0.5A5.5 5.5 0 0 1 5.5 0.5V4.5Z";
const SHAPES = [
  "M0-6 6 0 0 6-6 0Z",
  "M-4.3-4.3H4.3V4.3H-4.3Z",
  "M-5 0A5 5 0 0 0 5 0 5 5 0 0 0-5 0Z",
  "M0-5.6 5.6 4.1H-5.6Z",
  "M0 5.6 5.6-4.1H-5.6Z",
  "M-2.2-5.5H2.2V-2.2H5.5V2.2H2.2V5.5H-2.2V2.2H-5.5V-2.2H-2.2Z",
  "M-6-1.5 0-2.1 6-1.5V3.3H-6Z",
  "M0-5.5 5.2-1.7 3.2 4.4H-3.2L-5.2-1.7Z",
];

/** With no entry, the spawn's star. */
export function badge(entry?: Entry, isOpening = false): SVGElement {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "-12 -12 24 24");
  picture.setAttribute("class", "map-badge");
  picture.setAttribute("aria-hidden", "true");
  const outline = isOpening ? MOUTH : entry ? SHAPES[entry.index % SHAPES.length] : STAR;
  // The first is the dark ring, and the second the pale ring and the colour.
  for (let ring = 0; ring < 2; ring++) {
    const path = picture.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", outline);
    path.setAttribute("fill", cssColor(entry?.color ?? SPAWN_COLOR));
  }
  return picture;
}
