// The map's tool bar: the layer, the level, and going to the nearest of something or to a position.
import type { Entry, Point, WorldHandle } from "../engine/engine";
import type { Store } from "../state";
import { element, fitToText } from "../shell/dom";
import { WORLD_EDGE } from "./frame";
import { riverChannels } from "./rivers";

export interface ControlActions {
  nearest(name: string): void;
  position(place: Point): void;
}

function group(label: string, entries: Entry[]): HTMLElement[] {
  const options = entries.map(({ name }) => new Option(name, name));
  return entries.length > 0 ? [element("optgroup", { label }, ...options)] : [];
}

function layerOptions(world: WorldHandle): HTMLElement[] {
  const { info } = world;
  const isOfRivers = (entry: Entry): boolean => riverChannels(world).includes(entry.name);
  const isBlend = (entry: Entry): boolean => /^(weight|splat_biome|splat_weight):/.test(entry.name);
  const plain = info.channels.filter((entry) => !isBlend(entry) && !isOfRivers(entry));
  return [
    new Option("Terrain", ""),
    ...group(
      "Fields",
      plain.filter((entry) => entry.line > 0),
    ),
    ...group(
      "Channels",
      plain.filter((entry) => entry.line === 0),
    ),
    ...group("Rivers", info.channels.filter(isOfRivers)),
    ...group("Blending", info.channels.filter(isBlend)),
  ];
}

function levelOptions({ info }: WorldHandle): HTMLElement[] {
  return Array.from({ length: info.levels + 1 }, (_, level) => {
    return new Option(level > 0 ? `Level ${level}` : "Surface", String(level));
  });
}

function destinationOptions({ info }: WorldHandle): HTMLElement[] {
  return [
    new Option("spawn", "spawn"),
    ...info.rivers.map(({ name }) => new Option(name, name)),
    ...group("Caves", info.caves),
    ...group("Structures", info.structures),
    ...group("Biomes", info.biomes),
    ...group("Resources", info.resources),
  ];
}

function namesIn({ info }: WorldHandle): string {
  const lists = [
    info.channels,
    info.structures,
    info.biomes,
    info.resources,
    info.rivers,
    info.caves,
  ];
  const names = lists.map((entries) => entries.map(({ name, line }) => [name, line > 0]));
  return JSON.stringify([info.levels, names]);
}

function select(menu: HTMLSelectElement, value: string): void {
  menu.value = value;
  if (menu.selectedIndex < 0) menu.selectedIndex = 0;
}

function goForm(label: string, field: HTMLElement, go: () => void): HTMLFormElement {
  const form = element("form", {}, field, element("button", { "aria-label": label }, "Go"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    go();
  });
  return form;
}

function positionForm(actions: ControlActions): HTMLFormElement {
  const input = element("input", { "aria-label": "Position", placeholder: "x, y", required: "" });
  input.addEventListener("input", () => {
    input.setCustomValidity("");
    fitToText(input);
  });
  return goForm("Go to the position", input, () => {
    const numbers = (input.value.match(/[^\s,]+/g) ?? []).map(Number);
    const [x = NaN, y = NaN] = numbers;
    if (numbers.length === 2 && Math.abs(x) <= WORLD_EDGE && Math.abs(y) <= WORLD_EDGE) {
      actions.position({ x, y });
      return;
    }
    input.setCustomValidity("Give two numbers from -1e12 to 1e12, such as 300, -50.");
    input.reportValidity();
  });
}

export function createControls(store: Store, actions: ControlActions): HTMLElement {
  const layer = element("select", { "aria-label": "Layer", title: "Layer" });
  const level = element("select", { "aria-label": "Level", title: "Level" });
  const nearest = element("select", { "aria-label": "Nearest" });
  layer.addEventListener("change", () => {
    store.set({ channel: layer.value || null });
  });
  level.addEventListener("change", () => {
    store.set({ level: Number(level.value) });
  });
  // Few edits change the menus, and making them again would hold up the picture.
  let listed = "";
  store.watch(["world"], ({ world }) => {
    if (!world) return;
    const names = namesIn(world);
    if (names === listed) return;
    listed = names;
    const chosen = nearest.value;
    layer.replaceChildren(...layerOptions(world));
    level.replaceChildren(...levelOptions(world));
    level.hidden = world.info.levels === 0;
    nearest.replaceChildren(...destinationOptions(world));
    select(nearest, chosen);
  });
  store.watch(["world", "channel", "level"], (state) => {
    select(layer, state.channel ?? "");
    select(level, String(Math.min(state.level, state.world?.info.levels ?? 0)));
  });
  const search = goForm("Go to the nearest", element("label", {}, "Nearest", nearest), () => {
    actions.nearest(nearest.value);
  });
  return element(
    "div",
    { class: "map-controls map-card", role: "group", "aria-label": "Map controls" },
    layer,
    level,
    search,
    positionForm(actions),
  );
}
