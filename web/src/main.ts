// Puts the studio together from its parts.
import { mountDrawing } from "./draw/drawing";
import { mountEditor } from "./editor/editor";
import { createEngine } from "./engine/client";
import { BUILTINS } from "./files/builtins";
import { Workspace } from "./files/workspace";
import { mountExportDialog } from "./files/export-dialog";
import { mountOpenDialog } from "./files/open-dialog";
import { mountSharing } from "./files/sharing";
import { lastEntry } from "./files/storage";
import { snapshotOf, newDocument } from "./files/document";
import { mountGallery } from "./gallery/gallery";
import { mountShares } from "./seeds/shares";
import { mountSheet } from "./seeds/sheet";
import { mountStepper } from "./seeds/stepper";
import { mountSurvey } from "./seeds/survey";
import { mountMap } from "./map/map";
import { mountGlobe } from "./ring/globe";
import { byId } from "./shell/dom";
import { mountPanes } from "./shell/panes";
import { mountShortcuts } from "./shell/shortcuts";
import { mountStatus, withBusyIndicator } from "./shell/status";
import { mountTabs } from "./shell/tabs";
import { notify } from "./shell/toast";
import { syncWorld } from "./shell/world-sync";
import { createStore, type Studio, type View } from "./state";
import { mountOrbit } from "./terrain3d/orbit";
import { mountWalk } from "./terrain3d/walk";

const engine = withBusyIndicator(createEngine());
const first = lastEntry() ?? newDocument(BUILTINS.continents, "continents.json");
const store = createStore({
  ...snapshotOf(first),
  documentId: 0,
  artVersion: 0,
  world: null,
  findings: [],
});
const studio: Studio = { store, engine, notify };
const workspace = new Workspace(store, first);

mountPanes();
mountShortcuts();
mountStatus(store);
mountStepper(store);
mountOpenDialog(studio, workspace);
mountGallery(engine, workspace);
byId("save").addEventListener("click", () => workspace.save());
// A link comes first, so that no time goes on the world that it replaces.
await mountSharing(store, workspace);
syncWorld(studio);

const tabs = mountTabs(store);
// Each by its element's id.
const views: Record<string, View> = {};
views.map = mountMap(byId("map"), studio);
views.globe = mountGlobe(byId("globe"), studio);
views.terrain = mountOrbit(byId("terrain"), studio);
views.walk = mountWalk(byId("walk"), studio);
views.sheet = mountSheet(byId("sheet"), studio, tabs.leaveSheet);

mountDrawing(byId("map"), studio, mountEditor(byId("editor"), studio));
mountShares(byId("shares"), studio, () => views[tabs.shownView()]);
mountSurvey(byId("survey"), studio);
mountExportDialog(studio, workspace, () => views[tabs.shownView()]);

// For the browser's console, and for tests.
Object.assign(window, { studio, views });
