// The tabs that choose which view is shown.
import type { Store, ViewMode } from "../state";
import { byId, setText } from "./dom";

const VIEW_IDS = ["map", "terrain", "globe", "sheet"] as const;
export type ViewId = (typeof VIEW_IDS)[number];
type Tab = ViewMode | "sheet";
const TABS: Tab[] = ["map", "3d", "sheet"];

export interface Tabs {
  shownView: () => ViewId;
  leaveSheet: () => void;
}

export function mountTabs(store: Store): Tabs {
  let isOnSheet = false;
  const isRing = (): boolean => Boolean(store.get().world?.info.circumference);
  const worldView = (): ViewId =>
    store.get().mode === "map" ? "map" : isRing() ? "globe" : "terrain";
  const shownView = (): ViewId => (isOnSheet ? "sheet" : worldView());

  function show(sheet: boolean): void {
    isOnSheet = sheet;
    const chosen = sheet ? "sheet" : store.get().mode;
    for (const id of VIEW_IDS) byId(id).hidden = id !== shownView();
    for (const tab of TABS) {
      byId(`tab-${tab}`).ariaSelected = String(tab === chosen);
      byId(`tab-${tab}`).tabIndex = tab === chosen ? 0 : -1;
    }
    setText(byId("tab-3d"), isRing() ? "Planet" : "3D");
    byId("views").setAttribute("aria-labelledby", `tab-${chosen}`);
  }

  TABS.forEach((tab, index) => {
    byId(`tab-${tab}`).addEventListener("click", () => {
      if (tab !== "sheet") store.set({ mode: tab });
      show(tab === "sheet");
    });
    byId(`tab-${tab}`).addEventListener("keydown", ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      const next = byId(`tab-${TABS.at(key === "ArrowLeft" ? index - 1 : index + 1) ?? TABS[0]}`);
      next.focus();
      next.click();
    });
  });
  store.watch(["mode"], () => show(false));
  store.watch(["world"], ({ world }) => show(isOnSheet && world !== null));

  const leaveSheet = (): void => {
    show(false);
    byId(`tab-${store.get().mode}`).focus();
  };
  return { shownView, leaveSheet };
}
