// The ways to other work: a file that is picked or dropped, a built-in, or something recent.
import { button, byId, element } from "../shell/dom";
import { messageOf } from "../shell/latest";
import { notify } from "../shell/toast";
import type { Desk } from "./desk";
import { discard, entries, type Entry } from "./shelf";
import { isSameWork, workOn, type Work } from "./work";

/** The core's limit. */
const MOST_BYTES = 4 << 20;

/** UTF-8, or UTF-16 as Windows tools write it, which the core reads too. */
async function readText(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error("a recipe is at most 4 MiB");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isLittle = bytes[0] === 0xff || bytes[1] === 0;
  const isBig = bytes[0] === 0xfe || bytes[0] === 0;
  const encoding = isBig ? "utf-16be" : isLittle ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not text in UTF-8 or UTF-16");
  }
}

function openFile(desk: Desk, file: File | undefined): void {
  if (!file) return;
  byId<HTMLDialogElement>("open").close();
  readText(file).then(
    (text) => desk.open(workOn(text, file.name, desk.work().seed)),
    (fault) => notify(`${file.name} cannot be opened: ${messageOf(fault)}.`),
  );
}

function acceptDrops(desk: Desk): void {
  const handle = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // On the way down, or the editor would paste the file into the recipe.
    event.preventDefault();
    event.stopPropagation();
    byId("drop").hidden = event.type !== "dragover";
    if (event.type === "drop") openFile(desk, event.dataTransfer.files[0]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const)
    addEventListener(type, handle, true);
}

function choice(desk: Desk, work: () => Work, title: string, detail: string): HTMLElement {
  const choose = (): void => {
    byId<HTMLDialogElement>("open").close();
    desk.open(work());
  };
  const lines = [element("strong", {}, title), element("span", {}, detail)];
  return button({ class: "choice" }, choose, ...lines);
}

function recentRow(desk: Desk, entry: Entry): HTMLElement {
  const when = new Date(entry.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const detail = `${entry.unsaved ? "Unsaved · " : ""}${when} · seed ${entry.seed}`;
  const remove = (): void => {
    if (entry.unsaved && !confirm(`${entry.fileName} is not saved. Discard it for good?`)) return;
    discard(entry.key);
    row.remove();
    byId("pick-file").focus();
  };
  const row = element(
    "li",
    {},
    choice(desk, () => entry, entry.fileName, detail),
    button({ class: "quiet", "aria-label": `Discard ${entry.fileName}` }, remove, "Discard"),
  );
  return row;
}

export function mountOpening(desk: Desk, builtins: Record<string, string>): void {
  for (const [name, text] of Object.entries(builtins)) {
    const description = /"description":\s*"([^"]*)"/.exec(text)?.[1] ?? "";
    const work = (): Work => workOn(text, `${name}.json`, desk.work().seed);
    byId("builtins").append(choice(desk, work, name, description));
  }
  byId("show-open").addEventListener("click", () => {
    const current = desk.work();
    // The buttons above give a built-in with the current seed.
    const isOffered = ({ text, seed, unsaved }: Entry): boolean =>
      !unsaved && seed === current.seed && Object.values(builtins).includes(text);
    const recent = entries().filter((entry) => !isSameWork(entry, current) && !isOffered(entry));
    byId("recent").replaceChildren(...recent.map((entry) => recentRow(desk, entry)));
    byId<HTMLDialogElement>("open").showModal();
  });
  const picker = byId<HTMLInputElement>("file");
  byId("pick-file").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    openFile(desk, picker.files?.[0]);
    picker.value = "";
  });
  acceptDrops(desk);
}
