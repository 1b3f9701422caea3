// Gives an input a picture that is loaded or painted, and adds inputs that raise the ground.
import type { Area, Point } from "../engine/engine";
import { inputsOf, readPicture, WHITE, type Greys } from "../engine/pictures";
import { clamp } from "../map/frame";
import type { Draft } from "./draft";
import { addTerm, joinGround, round, type Site } from "./ground";
import { snap } from "./shapes";

const PAINTED_PIXELS = 256;
/** The height of a new input's white, against its width. */
const STEEPNESS = 0.08;
/** How much a dab adds in its middle, of the range from black to white. */
const FLOW = 0.035;

interface InputField {
  area: [number, number, number, number];
  range?: [number, number];
  default?: number;
}

export function setPicture(draft: Draft, field: string, file: string): void {
  const all = inputsOf(draft.text);
  const name = all.find((input) => input.field === field)?.name;
  const alike = all.filter((input) => input.name === name);
  draft.splice(alike.map(({ from, to }) => ({ from, to, insert: ` /* ${file} */` })));
}

/** Over the view if it is to be painted, and otherwise within it. Returns the field's name. */
export async function addInput(site: Site, view: Area, loaded?: Greys): Promise<string> {
  const { draft, world } = site;
  await joinGround(site);
  const aspect = loaded ? loaded.width / loaded.height : view.width / view.height;
  const width = loaded ? 0.9 * Math.min(view.width, view.height * aspect) : view.width;
  const height = width / aspect;
  const corner = [view.x + (view.width - width) / 2, view.y + (view.height - height) / 2];
  const area = [...corner, width, height].map((each) => snap(each, width / PAINTED_PIXELS));
  const white = round((STEEPNESS * width) / world.info.amplitude);
  const name = draft.freeName(loaded ? "picture" : "painting");
  // A brush can lower the ground too. 0 is then a fifth of white, which is a whole grey.
  const range = [loaded ? 0 : -white / 4, white];
  const fade = round(Math.min(width, height) / 20);
  addTerm(draft, "relief", name, { input: name, area, range, fade, smooth: loaded && true });
  return name;
}

/** An input's picture, to paint on. */
export class Painting {
  readonly greys: Greys;
  readonly #area: InputField["area"];

  private constructor(greys: Greys, area: InputField["area"]) {
    [this.greys, this.#area] = [greys, area];
  }

  /** An input with no picture starts from its default. */
  static async of(draft: Draft, field: string): Promise<Painting> {
    const { area, range = [0, 1], default: plain = 0 } = draft.get<InputField>(["fields", field])!;
    const { file } = inputsOf(draft.text).find((input) => input.field === field)!;
    const stored = file && (await readPicture(file));
    if (stored) return new Painting(stored, area);
    if (file) throw new Error(`Load ${file} first, or the stroke would replace it.`);
    const pixel = Math.max(area[2], area[3]) / PAINTED_PIXELS;
    const [width, height] = area.slice(2).map((side) => Math.ceil(side / pixel));
    const grey = clamp((plain - range[0]) / (range[1] - range[0]) || 0, 0, 1);
    const data = new Uint16Array(width * height).fill(Math.round(grey * WHITE));
    return new Painting({ width, height, data }, area);
  }

  /** Lightens it round a place, or with a `sign` of -1 darkens it. */
  dab(place: Point, radius: number, sign: number): void {
    const { width, height, data } = this.greys;
    const [left, bottom, across, up] = this.#area;
    const column = ((place.x - left) / across) * width - 0.5;
    const row = (1 - (place.y - bottom) / up) * height - 0.5;
    const wide = Math.max((radius / across) * width, 1);
    const tall = Math.max((radius / up) * height, 1);
    for (let y = Math.max(Math.ceil(row - tall), 0); y <= Math.min(row + tall, height - 1); y++) {
      const last = Math.min(column + wide, width - 1);
      for (let x = Math.max(Math.ceil(column - wide), 0); x <= last; x++) {
        const falloff = Math.max(1 - ((x - column) / wide) ** 2 - ((y - row) / tall) ** 2, 0) ** 2;
        const at = y * width + x;
        data[at] = clamp(Math.round(data[at] + sign * FLOW * WHITE * falloff), 0, WHITE);
      }
    }
  }
}
