// The Open dialog: a file that is picked or dropped, or a recent document.
import { readGreys, storePicture } from "../draw/picture-files";
import type { Art } from "../engine/engine";
import { isPictureName } from "../engine/pictures";
import { isInGallery } from "../gallery/gallery";
import type { Studio } from "../state";
import { button, byId, element } from "../shell/dom";
import { messageOf } from "../shell/latest";
import { notify } from "../shell/toast";
import { differenceOf } from "./difference";
import { readText } from "./text";
import { ART_FILES, isArtName, isTilesetText, readArt } from "./tiled";
import type { Workspace } from "./workspace";
import { discard, entries, type Entry } from "./storage";
import { isSameDocument, newDocument, type StudioDocument } from "./document";

/** The core's limit. */
const MAX_BYTES = 4 << 20;
/** What else lies in the folder of a recipe and its art. */
const OTHERS = /\.(tm[xj]|t[xj]|bak|world|tiled-\w+)$/i;

/** Null for a tileset or an image. */
async function readRecipe(file: File): Promise<string | null> {
  if (isArtName(file.name)) return null;
  if (file.size > MAX_BYTES) throw new Error("a recipe is at most 4 MiB");
  const text = await readText(file);
  return isTilesetText(text) ? null : text;
}

/** Opens the first recipe among the files, and takes any tilesets, images and inputs' pictures. */
async function openFiles(studio: Studio, workspace: Workspace, files: File[]): Promise<void> {
  if (files.length === 0) return;
  byId<HTMLDialogElement>("open").close();
  const art: Art = new Map();
  let recipe: StudioDocument | undefined;
  let fault: string | undefined;
  for (const file of files.filter(({ name }) => files.length === 1 || !OTHERS.test(name))) {
    try {
      if (isPictureName(file.name)) {
        await storePicture(await readGreys(file));
        continue;
      }
      const text = await readRecipe(file);
      if (text === null) {
        art.set(file.name, await readArt(file));
        ART_FILES.set(file.name, new Uint8Array(await file.arrayBuffer()));
      } else recipe ??= newDocument(text, file.name, workspace.document().seed);
    } catch (cause) {
      fault ??= `${file.name} cannot be opened: ${messageOf(cause)}.`;
    }
  }
  if (art.size > 0 || files.some(({ name }) => isPictureName(name))) {
    await studio.engine.addArt(art);
    studio.store.set({ artVersion: studio.store.get().artVersion + 1 });
  }
  if (art.size > 0) {
    const names = art.size > 1 ? `${art.size} files` : [...art.keys()].join();
    notify(`Read ${names}, for the recipe's "tileset". The map shows tiles close up.`);
  }
  if (recipe) workspace.open(recipe);
  if (fault) notify(fault);
}

function acceptDrops(studio: Studio, workspace: Workspace): void {
  const handle = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // On the way down, or the editor would paste the file into the recipe.
    event.preventDefault();
    event.stopPropagation();
    byId("drop").hidden = event.type !== "dragover";
    if (event.type === "drop") void openFiles(studio, workspace, [...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const)
    addEventListener(type, handle, true);
}

function choice(
  workspace: Workspace,
  doc: () => StudioDocument,
  title: string,
  detail: string,
): HTMLElement {
  const choose = (): void => {
    byId<HTMLDialogElement>("open").close();
    workspace.open(doc());
  };
  const lines = [element("strong", {}, title), element("span", {}, detail)];
  return button({ class: "choice" }, choose, ...lines);
}

function recentRow(workspace: Workspace, entry: Entry, all: StudioDocument[]): HTMLElement {
  const when = new Date(entry.time).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "medium",
  });
  const detail = `${entry.unsaved ? "Unsaved · " : ""}${when} · seed ${entry.seed}`;
  const remove = (): void => {
    if (entry.unsaved && !confirm(`${entry.fileName} is not saved. Discard it for good?`)) return;
    discard(entry.key);
    row.remove();
    byId("pick-file").focus();
  };
  const namesakes = all.filter(({ fileName }) => fileName === entry.fileName);
  const difference = differenceOf(
    entry.text,
    namesakes.map(({ text }) => text),
  );
  const opener = choice(workspace, () => entry, entry.fileName, detail);
  if (difference) opener.append(element("code", {}, difference));
  const row = element(
    "li",
    {},
    opener,
    button(
      { class: "quiet", "aria-label": `Discard ${entry.fileName}`, "aria-description": detail },
      remove,
      "Discard",
    ),
  );
  return row;
}

export function mountOpenDialog(studio: Studio, workspace: Workspace): void {
  byId("show-open").addEventListener("click", () => {
    const current = workspace.document();
    // The gallery gives its recipes with the current seed.
    const isOffered = ({ text, seed, unsaved }: Entry): boolean =>
      !unsaved && seed === current.seed && isInGallery(text);
    const recent = entries().filter(
      (entry) => !isSameDocument(entry, current) && !isOffered(entry),
    );
    byId("recent").replaceChildren(
      ...recent.map((entry) => recentRow(workspace, entry, [current, ...recent])),
    );
    byId<HTMLDialogElement>("open").showModal();
  });
  const picker = byId<HTMLInputElement>("file");
  byId("pick-file").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    void openFiles(studio, workspace, [...(picker.files ?? [])]);
    picker.value = "";
  });
  acceptDrops(studio, workspace);
}
