// Twelve seeds side by side, each showing the area that the map shows.
import type { Area, View as Drawing, Job, WorldHandle } from "../engine/engine";
import { areaOf, clamp, FINEST_STEP, WORLD_EDGE } from "../map/frame";
import { button, byId, element } from "../shell/dom";
import { latest, messageOf } from "../shell/latest";
import { watchPane } from "../shell/panes";
import type { Studio, View } from "../state";
import { SHEET_SIZE, sheetSeeds, stepSeed } from "./stepper";

const COLUMNS = 4;
const ROWS = SHEET_SIZE / COLUMNS;
const SETTLE_MS = 60;
/** Without a camera, a card spans this many of the recipe's largest features. */
const OVERVIEW_SCALES = 4;

/** The map's area, as it would be in the view pane. */
function areaInView({ store }: Studio): Area {
  const { camera, world } = store.get();
  const { clientWidth, clientHeight } = byId("views");
  const overview = (OVERVIEW_SCALES * (world?.info.largestScale || clientWidth)) / clientWidth;
  return areaOf({
    x: 0,
    y: 0,
    step: overview,
    ...camera,
    width: clientWidth,
    height: clientHeight,
  });
}

async function frame(
  studio: Studio,
  world: WorldHandle,
  { width: columns, height: rows }: HTMLCanvasElement,
  job: Job,
): Promise<Drawing> {
  const around = (x: number, y: number, span: number): Drawing => {
    const step = Math.max(FINEST_STEP, span);
    const start = (middle: number, count: number): number =>
      clamp(middle - (count * step) / 2, -WORLD_EDGE, WORLD_EDGE - count * step);
    const corner = { x: start(x, columns), y: start(y, rows) };
    return { ...corner, step, columns, rows, approximate: step > 1 };
  };
  if (world.info.circumference) {
    const reach = await studio.engine.globeReach(world, job);
    return { ...around(0, 0, (2 * reach) / Math.min(columns, rows)), globe: true };
  }
  const { x, y, width, height } = areaInView(studio);
  return around(x + width / 2, y + height / 2, Math.min(width / columns, height / rows));
}

async function paint(studio: Studio, card: HTMLElement, text: string, job: Job): Promise<void> {
  const canvas = card.querySelector("canvas")!;
  try {
    const { world, findings } = await studio.engine.open(text, card.dataset.seed!, job);
    if (!world) throw new Error(findings[0]?.cause);
    canvas.width = Math.max(1, canvas.clientWidth);
    canvas.height = Math.max(1, canvas.clientHeight);
    const picture = await studio.engine.draw(world, await frame(studio, world, canvas, job), job);
    canvas.getContext("2d")!.putImageData(picture, 0, 0);
  } catch (fault) {
    card.append(element("span", { class: "fault" }, messageOf(fault)));
  }
  card.ariaBusy = "false";
}

function compose(cards: HTMLElement[]): Promise<Blob> {
  const { clientWidth: width, clientHeight: height } = cards[0].querySelector("canvas")!;
  const [gap, caption] = [8, 20];
  const [across, down] = [width + gap, height + caption + gap];
  const page = new OffscreenCanvas(COLUMNS * across + gap, ROWS * down + gap);
  const pen = page.getContext("2d")!;
  const style = getComputedStyle(document.body);
  pen.fillStyle = style.backgroundColor;
  pen.fillRect(0, 0, page.width, page.height);
  pen.fillStyle = style.color;
  pen.font = `${style.fontSize} ${style.fontFamily}`;
  cards.forEach((card, index) => {
    const [x, y] = [gap + (index % COLUMNS) * across, gap + Math.floor(index / COLUMNS) * down];
    pen.drawImage(card.querySelector("canvas")!, x, y);
    pen.fillText(card.dataset.seed!, x, y + height + caption - 4, width);
  });
  return page.convertToBlob();
}

export function mountSheet(sheet: HTMLElement, studio: Studio, onChosen: () => void): View {
  const { store } = studio;
  let documentId = NaN;
  let cards: HTMLElement[] = [];
  let isPainted = false;
  const awaitingPicture: (() => void)[] = [];

  function makeCard(seed: string): HTMLElement {
    const choose = (): void => {
      store.set({ seed });
      onChosen();
    };
    const isCurrent = String(seed === store.get().seed);
    const marks = { "aria-label": `Seed ${seed}`, "aria-current": isCurrent, "aria-busy": "true" };
    const caption = element("span", {}, seed);
    return button({ ...marks, "data-seed": seed }, choose, element("canvas"), caption);
  }

  const repaint = latest(
    async (signal) => {
      const { world, sheet: first } = store.get();
      if (first === null || !world) return byId("cards").replaceChildren();
      cards = sheetSeeds(first).map(makeCard);
      byId("cards").replaceChildren(...cards);
      // In the cards' order, so that each is drawn while a worker still holds its world.
      const jobs = cards.map((card, index) =>
        paint(studio, card, world.text, { signal, priority: 2 + index / SHEET_SIZE }),
      );
      await Promise.all(jobs);
      if (signal.aborted) return;
      isPainted = true;
      for (const resolve of awaitingPicture.splice(0)) resolve();
    },
    studio.notify,
    SETTLE_MS,
  );
  const refresh = (): void => {
    isPainted = false;
    repaint();
  };
  const picture = async (): Promise<Blob> => {
    if (!isPainted) await new Promise<void>((resolve) => awaitingPicture.push(resolve));
    const failed = cards.find((card) => card.querySelector(".fault"));
    if (!failed) return compose(cards);
    throw new Error(`Seed ${failed.dataset.seed}: ${failed.querySelector(".fault")?.textContent}`);
  };
  const turn = (pages: number): void => {
    const { sheet: first, seed } = store.get();
    store.set({ sheet: stepSeed(first ?? seed, pages * SHEET_SIZE) });
  };

  byId("sheet-previous").addEventListener("click", () => turn(-1));
  byId("sheet-next").addEventListener("click", () => turn(1));
  // The sheet follows a seed that leaves it, but a document brings its own.
  store.watch(["seed", "documentId"], (state) => {
    const isOpened = state.documentId !== documentId;
    documentId = state.documentId;
    if (isOpened || state.sheet === null || sheetSeeds(state.sheet).includes(state.seed)) return;
    store.set({ sheet: state.seed });
  });
  store.watch(["world", "sheet"], refresh);
  watchPane(sheet, refresh);
  const area = (): Area => {
    const lap = store.get().world?.info.circumference;
    return { ...areaInView(studio), ...(lap && { x: 0, width: lap }) };
  };
  return { area, picture };
}
