// The tabs that choose which view is shown.
import { sheetSeeds } from "../seeds/stepper";
import { VIEW_MODES, type Store, type ViewMode } from "../state";
import { byId, setText } from "./dom";

const VIEW_IDS = ["map", "terrain", "walk", "globe", "sheet"] as const;
export type ViewId = (typeof VIEW_IDS)[number];
type Tab = ViewMode | "sheet";
const TABS: Tab[] = [...VIEW_MODES, "sheet"];

export interface Tabs {
  shownView: () => ViewId;
  leaveSheet: () => void;
}

export function mountTabs(store: Store): Tabs {
  let lastSheet: string | null = null;
  const isOnSheet = (): boolean => store.get().sheet !== null;
  const isRing = (): boolean => Boolean(store.get().world?.info.circumference);
  const mode = (): ViewMode => (isRing() && store.get().mode === "walk" ? "3d" : store.get().mode);
  const worldView = (): ViewId =>
    (({ map: "map", "3d": isRing() ? "globe" : "terrain", walk: "walk" }) as const)[mode()];
  const shownView = (): ViewId => (isOnSheet() ? "sheet" : worldView());

  function openSheet(): void {
    const { seed, sheet } = store.get();
    const isOnLast = lastSheet !== null && sheetSeeds(lastSheet).includes(seed);
    store.set({ sheet: sheet ?? (isOnLast ? lastSheet : seed) });
  }

  function show(): void {
    lastSheet = store.get().sheet ?? lastSheet;
    const chosen = isOnSheet() ? "sheet" : mode();
    for (const id of VIEW_IDS) byId(id).hidden = id !== shownView();
    for (const tab of TABS) {
      byId(`tab-${tab}`).ariaSelected = String(tab === chosen);
      byId(`tab-${tab}`).tabIndex = tab === chosen ? 0 : -1;
    }
    byId("tab-walk").hidden = isRing();
    setText(byId("tab-3d"), isRing() ? "Planet" : "3D");
    byId("views").setAttribute("aria-labelledby", `tab-${chosen}`);
  }

  TABS.forEach((tab) => {
    byId(`tab-${tab}`).addEventListener("click", () => {
      if (tab === "sheet") openSheet();
      else store.set({ mode: tab, sheet: null });
      // So that the keys walk at once.
      if (tab === "walk") byId("walk").querySelector("canvas")?.focus();
    });
    byId(`tab-${tab}`).addEventListener("keydown", ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      const shown = TABS.map((each) => byId(`tab-${each}`)).filter(({ hidden }) => !hidden);
      const index = shown.indexOf(byId(`tab-${tab}`));
      const next = shown.at(key === "ArrowLeft" ? index - 1 : index + 1) ?? shown[0];
      next.click();
      next.focus();
    });
  });
  store.watch(["mode", "sheet", "world"], show);

  const leaveSheet = (): void => {
    store.set({ sheet: null });
    byId(`tab-${mode()}`).focus();
  };
  return { shownView, leaveSheet };
}
