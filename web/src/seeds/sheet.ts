// Twelve seeds side by side, each showing the area that the map shows.
import type { Area, View as Drawing, Job, WorldHandle } from "../engine/engine";
import { FINEST_STEP } from "../map/frame";
import { button, byId, element } from "../shell/dom";
import { latest, messageOf } from "../shell/latest";
import { watchPane } from "../shell/panes";
import type { Studio, View } from "../state";
import { stepSeed } from "./stepper";

const COLUMNS = 4;
const ROWS = 3;
const COUNT = COLUMNS * ROWS;
const SETTLE_MS = 60;
/** Without a camera, a card spans this many of the recipe's largest features. */
const OVERVIEW_SCALES = 4;

/** The map's area, as it would be in the view pane. */
export function areaInView({ store }: Studio): Area {
  const { camera, world } = store.get();
  const { clientWidth, clientHeight } = byId("views");
  const overview = (OVERVIEW_SCALES * (world?.info.largestScale || clientWidth)) / clientWidth;
  const { x, y, step } = camera ?? { x: 0, y: 0, step: overview };
  const [width, height] = [clientWidth * step, clientHeight * step];
  return { x: x - width / 2, y: y - height / 2, width, height };
}

async function frame(
  studio: Studio,
  world: WorldHandle,
  { width: columns, height: rows }: HTMLCanvasElement,
  job: Job,
): Promise<Drawing> {
  const around = (x: number, y: number, span: number): Drawing => {
    const step = Math.max(FINEST_STEP, span);
    const corner = { x: x - (columns * step) / 2, y: y - (rows * step) / 2 };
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
  let first = "";
  let cards: HTMLElement[] = [];
  let isPainted = false;
  const awaitingPicture: (() => void)[] = [];
  const seeds = (): string[] => [
    ...new Set(Array.from({ length: COUNT }, (_, index) => stepSeed(first, index))),
  ];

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
      const { world } = store.get();
      if (sheet.hidden || !world) return byId("cards").replaceChildren();
      cards = seeds().map(makeCard);
      byId("cards").replaceChildren(...cards);
      // In the cards' order, so that each is drawn while a worker still holds its world.
      const jobs = cards.map((card, index) =>
        paint(studio, card, world.text, { signal, priority: 2 + index / COUNT }),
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
    first = stepSeed(first, pages * COUNT);
    refresh();
  };

  byId("sheet-previous").addEventListener("click", () => turn(-1));
  byId("sheet-next").addEventListener("click", () => turn(1));
  store.watch(["seed"], ({ seed }) => {
    if (!seeds().includes(seed)) first = seed;
  });
  store.watch(["world"], refresh);
  watchPane(sheet, refresh);
  return { area: () => areaInView(studio), picture };
}
