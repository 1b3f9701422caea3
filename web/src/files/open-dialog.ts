// The Open dialog: a file that is picked or dropped, a built-in, or a recent document.
import { button, byId, element } from "../shell/dom";
import { messageOf } from "../shell/latest";
import { notify } from "../shell/toast";
import { BUILTINS } from "./builtins";
import type { Workspace } from "./workspace";
import { discard, entries, type Entry } from "./storage";
import { isSameDocument, newDocument, type StudioDocument } from "./document";

/** The core's limit. */
const MAX_BYTES = 4 << 20;

/** UTF-8, or UTF-16 as Windows tools write it, which the core reads too. */
async function readText(file: File): Promise<string> {
  if (file.size > MAX_BYTES) throw new Error("a recipe is at most 4 MiB");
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

function openFile(workspace: Workspace, file: File | undefined): void {
  if (!file) return;
  byId<HTMLDialogElement>("open").close();
  readText(file).then(
    (text) => workspace.open(newDocument(text, file.name, workspace.document().seed)),
    (fault) => notify(`${file.name} cannot be opened: ${messageOf(fault)}.`),
  );
}

function acceptDrops(workspace: Workspace): void {
  const handle = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // On the way down, or the editor would paste the file into the recipe.
    event.preventDefault();
    event.stopPropagation();
    byId("drop").hidden = event.type !== "dragover";
    if (event.type === "drop") openFile(workspace, event.dataTransfer.files[0]);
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

function recentRow(workspace: Workspace, entry: Entry): HTMLElement {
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
    choice(workspace, () => entry, entry.fileName, detail),
    button({ class: "quiet", "aria-label": `Discard ${entry.fileName}` }, remove, "Discard"),
  );
  return row;
}

export function mountOpenDialog(workspace: Workspace): void {
  for (const [name, text] of Object.entries(BUILTINS)) {
    const description = /"description":\s*"([^"]*)"/.exec(text)?.[1] ?? "";
    const doc = (): StudioDocument => newDocument(text, `${name}.json`, workspace.document().seed);
    byId("builtins").append(choice(workspace, doc, name, description));
  }
  byId("show-open").addEventListener("click", () => {
    const current = workspace.document();
    // The buttons above give a built-in with the current seed.
    const isOffered = ({ text, seed, unsaved }: Entry): boolean =>
      !unsaved && seed === current.seed && Object.values(BUILTINS).includes(text);
    const recent = entries().filter(
      (entry) => !isSameDocument(entry, current) && !isOffered(entry),
    );
    byId("recent").replaceChildren(...recent.map((entry) => recentRow(workspace, entry)));
    byId<HTMLDialogElement>("open").showModal();
  });
  const picker = byId<HTMLInputElement>("file");
  byId("pick-file").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    openFile(workspace, picker.files?.[0]);
    picker.value = "";
  });
  acceptDrops(workspace);
}
