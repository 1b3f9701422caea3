// Keyboard shortcuts, each of which presses a button, and the sheet that lists them.
import { byId, element } from "./dom";

interface Shortcut {
  key: string;
  /** With Ctrl or ⌘. Only these work while typing. */
  command?: boolean;
  id: string;
  meaning: string;
}

const SHORTCUTS: Shortcut[] = [
  { key: "1", id: "tab-map", meaning: "Map" },
  { key: "2", id: "tab-3d", meaning: "3D, or a ring's round planet" },
  { key: "w", id: "tab-walk", meaning: "Walk from the middle of the map" },
  { key: "3", id: "tab-sheet", meaning: "Twelve seeds" },
  { key: "[", id: "seed-previous", meaning: "Previous seed" },
  { key: "]", id: "seed-next", meaning: "Next seed" },
  { key: "r", id: "seed-random", meaning: "Random seed" },
  { key: "t", id: "fold-editor", meaning: "Show or hide the recipe" },
  { key: "i", id: "fold-side", meaning: "Show or hide the shares and the survey" },
  { key: "l", id: "copy-link", meaning: "Copy a link" },
  { key: "x", id: "show-export", meaning: "Export" },
  { key: "o", command: true, id: "show-open", meaning: "Open" },
  { key: "s", command: true, id: "save", meaning: "Save the recipe" },
  { key: "?", id: "show-help", meaning: "This list" },
];

function isTyping(target: EventTarget | null): boolean {
  const fields = "input:not([type=range], [type=checkbox]), select, textarea, [contenteditable]";
  return target instanceof Element && target.closest(fields) !== null;
}

function press(event: KeyboardEvent): void {
  // Many layouts type a bracket with AltGr, which Windows reports as Ctrl and Alt.
  const command = (event.ctrlKey || event.metaKey) && !event.altKey;
  const shortcut = SHORTCUTS.find(
    (each) => each.key === event.key?.toLowerCase() && command === Boolean(each.command),
  );
  if (!shortcut || event.defaultPrevented || (!command && isTyping(event.target))) return;
  event.preventDefault();
  if (!document.querySelector("dialog:modal")) byId(shortcut.id).click();
}

export function mountShortcuts(): void {
  const rows = SHORTCUTS.map(({ key, command, id, meaning }) => {
    const keys = [...(command ? ["Ctrl"] : []), key.toUpperCase()];
    byId(id).title = `${meaning} (${keys.join("+")})`;
    const caps = keys.map((name) => element("kbd", {}, name));
    return element("tr", {}, element("td", {}, ...caps), element("td", {}, meaning));
  });
  byId("shortcuts").prepend(...rows);
  addEventListener("keydown", press);
  byId("show-help").addEventListener("click", () => byId<HTMLDialogElement>("help").showModal());
  for (const close of document.querySelectorAll("dialog .close")) {
    close.addEventListener("click", () => close.closest("dialog")?.close());
  }
}
