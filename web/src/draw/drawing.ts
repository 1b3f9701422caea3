// The bar over the map, with which a world is drawn, and the card of the tool or shape in hand.
import { redo, undo } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import { inputsOf } from "../engine/pictures";
import { areaOf } from "../map/frame";
import { createSights } from "../see/sights";
import { walk } from "../see/walk";
import { button, byId, element } from "../shell/dom";
import type { Studio } from "../state";
import { Author } from "./author";
import "./draw.css";
import { addInput, setPicture } from "./inputs";
import { landmark, LANDMARKS } from "./landmarks";
import { Overlay } from "./overlay";
import { discardOldPictures, readGreys, savePictures, storePicture } from "./picture-files";
import { removeShape } from "./removal";
import { selectionControls } from "./selection";
import type { Form, Outline, Shape } from "./shapes";
import { biome, canyon, COVERS, island, range, volcano, type Writer } from "./terrain";
import { brushTool, circleTool, lineTool, listenForTool, pointTool, type Tool } from "./tools";

/** What the card shows, and what the pointer does meanwhile. */
export interface Mode {
  controls: HTMLElement[];
  tool?: () => Tool;
}

function menu(label: string, names: string[]): HTMLSelectElement {
  const options = names.map((name) => new Option(name));
  return element("select", { "aria-label": label, title: label }, ...options);
}

class Drawing {
  readonly #studio: Studio;
  readonly #author: Author;
  readonly #overlay: Overlay;
  readonly #canvas: HTMLElement;
  readonly #bar = element("div", { class: "draw-bar", role: "group", "aria-label": "Draw" });
  readonly #card = element("div", { class: "draw-card map-card", hidden: "" });
  #mode: Mode | undefined;
  #tool: Tool | undefined;
  /** What the selection's controls were made from. */
  #described = "";

  constructor(host: HTMLElement, studio: Studio, editor: EditorView) {
    const { store } = studio;
    this.#studio = studio;
    this.#author = new Author(studio, editor);
    this.#canvas = host.querySelector(".map-canvas")!;
    this.#overlay = new Overlay(store, this.#author, {
      selected: (shape) => this.#describe(shape),
      remove: (shape) => this.#remove(shape),
    });
    const history = (label: string, sign: string, run: typeof undo): HTMLElement =>
      button({ class: "quiet", "aria-label": label, title: label }, () => run(editor), sign);
    this.#bar.append(
      createSights(studio, this.#overlay, (mode) => this.#enter(mode)),
      this.#button("Island", () => this.#shapeMode(["circle", "polygon", "path"], () => island)),
      this.#button("Volcano", () => this.#shapeMode(["circle"], () => volcano)),
      this.#button("Range", () => this.#shapeMode(["path", "circle", "polygon"], () => range)),
      this.#button("Canyon", () => this.#shapeMode(["path", "circle", "polygon"], () => canyon)),
      this.#button("Biome", () => this.#biomeMode()),
      this.#button("Landmark", () => this.#landmarkMode()),
      this.#button("Paint", () => this.#paintMode()),
      history("Undo", "↶", undo),
      history("Redo", "↷", redo),
    );
    host.prepend(this.#bar);
    this.#canvas.parentElement!.append(this.#overlay.element, this.#card);
    listenForTool(this.#canvas, this.#overlay, () => this.#tool);
    this.#overlay.element.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#canvas.dispatchEvent(new WheelEvent("wheel", event));
    });
    host.addEventListener("keydown", (event) => this.#key(event, editor));
    store.watch(["documentId"], () => this.#enter(undefined));
    store.watch(["world"], ({ world }) => {
      if (!world) return;
      this.#bar.hidden = this.#overlay.element.hidden = world.info.circumference > 0;
      if (this.#bar.hidden && this.#mode) this.#enter(undefined);
    });
  }

  #key(event: KeyboardEvent, editor: EditorView): void {
    const key = event.key.toLowerCase();
    if (key === "escape") this.#enter(undefined);
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    if ((event.target as Element).matches("input:not([type=range])")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)(editor);
  }

  #button(label: string, mode: () => Mode): HTMLElement {
    const choose = (): void => {
      const isChosen = made.ariaPressed !== "true";
      this.#enter(isChosen ? mode() : undefined);
      made.ariaPressed = String(isChosen);
      this.#canvas.focus({ focusVisible: false } as FocusOptions);
    };
    const made = button({ "aria-pressed": "false" }, choose, label);
    return made;
  }

  #enter(mode: Mode | undefined): void {
    for (const each of this.#bar.querySelectorAll("[aria-pressed]")) each.ariaPressed = "false";
    if (this.#card.contains(document.activeElement)) this.#canvas.focus();
    [this.#mode, this.#described] = [mode, ""];
    this.#overlay.select(undefined);
    this.#card.hidden = !mode;
    const close = button(
      { class: "quiet", "aria-label": "Put away" },
      () => this.#enter(undefined),
      "×",
    );
    this.#card.replaceChildren(
      ...(mode?.controls ?? []),
      element("span", { class: "draw-hint" }),
      close,
    );
    this.#takeTool();
  }

  #takeTool(): void {
    const tool = (this.#tool = this.#mode?.tool?.());
    this.#overlay.sketch(undefined);
    this.#canvas.parentElement!.classList.toggle("draw-active", tool !== undefined);
    const finish = tool?.finish ? [button({}, () => tool.finish?.(), "Finish")] : [];
    this.#card.querySelector(".draw-hint")?.replaceChildren(tool?.hint ?? "", ...finish);
  }

  #describe(shape: Shape | undefined): void {
    if (this.#mode) return;
    const described = shape ? shape.name + this.#studio.store.get().text : "";
    if (described === this.#described) return;
    this.#described = described;
    // A slider that is in use must stay.
    if (shape && this.#card.querySelector("input:focus:active, input:focus-visible")) return;
    this.#card.hidden = !shape;
    const controls =
      shape &&
      selectionControls(this.#author, shape, {
        remove: (each) => this.#remove(each),
        walk: (from, toward) => walk(this.#studio, from, toward),
      });
    this.#card.replaceChildren(...(controls ?? []));
  }

  #remove(shape: Shape): void {
    this.#canvas.focus();
    void this.#author.act(({ draft }) => removeShape(draft, shape));
  }

  /** The tool stays in hand if the recipe refuses the outline. */
  async #write(writer: Writer, outline: Outline): Promise<void> {
    const mode = this.#mode;
    this.#tool = undefined;
    const name = await this.#author.act((site) => writer(site, outline));
    if (this.#mode !== mode) return;
    if (!name) return this.#takeTool();
    this.#enter(undefined);
    this.#overlay.select(outline.form === "site" ? `@${name}` : name);
  }

  #shapeMode(forms: Form[], writer: () => Writer, ...controls: HTMLElement[]): Mode {
    const form = menu("Outline", forms);
    form.addEventListener("change", () => this.#takeTool());
    const done = (outline: Outline): void => void this.#write(writer(), outline);
    return {
      controls: [...controls, ...(forms.length > 1 ? [form] : [])],
      tool: () =>
        form.value === "circle"
          ? circleTool(this.#overlay, done)
          : lineTool(this.#overlay, form.value as "polygon" | "path", done),
    };
  }

  #biomeMode(): Mode {
    const own = this.#studio.store.get().world?.info.biomes.map(({ name }) => name) ?? [];
    const like = menu("Kind of biome", [...new Set([...Object.keys(COVERS), ...own])]);
    return this.#shapeMode(["polygon", "circle", "path"], () => biome(like.value), like);
  }

  #landmarkMode(): Mode {
    const kind = menu("Kind of landmark", Object.keys(LANDMARKS));
    const done = (outline: Outline): void => void this.#write(landmark(kind.value), outline);
    return { controls: [kind], tool: () => pointTool("Click its place, on dry ground.", done) };
  }

  #paintMode(): Mode {
    const fields = (): string[] => inputsOf(this.#author.draft().text).map(({ field }) => field);
    const input = menu("Input", fields());
    input.append(new Option("new heights", ""));
    const field = (): string => (fields().includes(input.value) ? input.value : "");
    const added = (name: string): void => {
      if (![...input.options].some(({ value }) => value === name)) input.prepend(new Option(name));
      input.value = name;
    };
    const way = menu("Brush", ["raise", "lower"]);
    const size = element("input", { type: "range", min: "6", max: "120", value: "40" });
    const picker = element("input", { type: "file", accept: "image/*", hidden: "" });
    picker.addEventListener("change", () => {
      const file = picker.files?.[0];
      if (file) void this.#load(file, field()).then((name) => name && added(name));
      picker.value = "";
    });
    const load = button({}, () => picker.click(), "Load a picture…");
    const sign = (): number => (way.value === "raise" ? 1 : -1);
    const brush = { field, added, sign, radius: () => size.valueAsNumber };
    return {
      controls: [input, way, element("label", {}, "Size", size), load, picker],
      tool: () => brushTool(this.#overlay, this.#author, brush),
    };
  }

  async #load(file: File, field: string): Promise<string | undefined> {
    const { store, engine } = this.#studio;
    const view = areaOf(this.#overlay.frame);
    const name = await this.#author.act(async (site) => {
      const greys = await readGreys(file);
      const stored = await storePicture(greys);
      const target = field || (await addInput(site, view, greys));
      setPicture(site.draft, target, stored);
      return target;
    });
    // The text is the same if it named this picture already, so its worlds are made again.
    await engine.addArt(new Map());
    store.set({ artVersion: store.get().artVersion + 1 });
    return name;
  }
}

export function mountDrawing(host: HTMLElement, studio: Studio, editor: EditorView): void {
  new Drawing(host, studio, editor);
  byId("save").addEventListener("click", () => void savePictures(studio.store.get().text));
  // Without storage there are none.
  discardOldPictures().catch(() => undefined);
}
