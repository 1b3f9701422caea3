// The Export dialog: the view as a picture, as a height map, or as `farwold export` writes it.
import { pictureFiles, suppliedPictures } from "../draw/picture-files";
import type { Area, Grid, WorldHandle } from "../engine/engine";
import { byId, setText } from "../shell/dom";
import { summarize } from "../shell/status";
import { currentWorld, errorsOf, type State, type Studio, type View } from "../state";
import { makeZip } from "../zip/client";
import { checkSamples } from "../zip/limits";
import { builtinName } from "./builtins";
import {
  exportCommand,
  exportOptions,
  fitGrid,
  folderName,
  TARGETS,
  type TargetName,
} from "./command";
import type { Workspace } from "./workspace";
import { copy, download } from "./download";
import { makeHeightMap } from "./height-map";
import { DownloadRunner, report, startProgress } from "./progress";
import { ART_FILES } from "./tiled";

/** What there is to export. */
interface Subject {
  world: WorldHandle;
  view: View;
  area: Area;
  /** Starts the name of each download. */
  stem: string;
  /** How the command names the recipe, and what to do before running it. */
  recipe: string;
  advice: string;
}

const targetList = (): HTMLSelectElement => byId("export-target");
const chosenSize = (): number => Number(byId<HTMLSelectElement>("export-size").value);

function describeGrid({ columns, rows, step }: Grid): string {
  return `${columns} × ${rows} samples, ${step} ${step === 1 ? "unit" : "units"} apart.`;
}

function heightGrid({ world, area }: Subject): Grid {
  if (!world.info.circumference) return fitGrid(area, "png16", chosenSize());
  return { ...fitGrid({ ...area, height: 0 }, "png16", chosenSize()), y: 0, rows: 1 };
}

/** The export for the chosen target, which the zip and the command share. */
function chosenExport({ world, area }: Subject): { grid: Grid; options: string[]; folder: string } {
  const target = targetList().value as TargetName;
  const grid = fitGrid(area, target, chosenSize());
  const options = exportOptions(world.info.seed, target, grid);
  const folder = folderName(target, [world.text, world.info.fingerprint, ...options]);
  return { grid, options, folder };
}

function showCommand(subject: Subject): void {
  const { area, recipe, advice } = subject;
  const { grid, options, folder } = chosenExport(subject);
  const isCropped =
    (grid.columns + 1) * grid.step < area.width || (grid.rows + 1) * grid.step < area.height;
  const cropping = isCropped ? "That is only the middle of the view: zoom in." : "";
  const inputs = [...suppliedPictures(subject.world)].flatMap((pair) => [
    "--input",
    pair.join("="),
  ]);
  byId("export-command").textContent = exportCommand(recipe, [...options, ...inputs], folder);
  byId("export-note").textContent = [describeGrid(grid), cropping, advice].join(" ");
  byId("heights-note").textContent =
    `Exact, as a 16-bit grey PNG: ${describeGrid(heightGrid(subject))}`;
}

async function downloadPicture({ view, stem }: Subject, signal: AbortSignal): Promise<void> {
  report("Drawing the picture…");
  const picture = await view.picture();
  signal.throwIfAborted();
  download(picture, `${stem}.png`);
  report("");
}

async function downloadHeights(
  studio: Studio,
  subject: Subject,
  signal: AbortSignal,
): Promise<void> {
  report("Sampling the heights… Fewer samples, or a nearer view, take less time.");
  const grid = heightGrid(subject);
  const { png, low, high } = await makeHeightMap(
    studio.engine,
    subject.world,
    grid,
    signal,
    startProgress(),
  );
  signal.throwIfAborted();
  const place = `at_${grid.x}_${grid.y}-step_${grid.step}`;
  download(png, `${subject.stem}-${place}-heights_${low}_${high}.png`);
  report(`Black is a height of ${low}, and white ${high}. The file's name says so too.`);
}

async function downloadZip(subject: Subject, signal: AbortSignal): Promise<void> {
  const { grid, options, folder } = chosenExport(subject);
  checkSamples(grid);
  report("Making the world…");
  let shown: { stage: string; update: (done: number) => void } | undefined;
  const inputs = await pictureFiles(subject.world.text);
  const { zip, printed } = await makeZip(
    { recipe: subject.world.text, options, folder, inputs, art: ART_FILES },
    signal,
    (stage, done) => {
      if (stage !== shown?.stage) {
        report(`${stage}…`);
        shown = { stage, update: startProgress() };
      }
      shown.update(done);
    },
  );
  download(zip, `${subject.stem}-${folder}.zip`);
  report("The zip is ready.");
  byId("export-printed").textContent = printed;
  byId("export-printed").scrollIntoView({ block: "nearest" });
}

async function copyCommand(): Promise<void> {
  const command = byId("export-command");
  getSelection()?.selectAllChildren(command);
  report((await copy(command.textContent)) ? "Command copied." : "Press Ctrl+C to copy it.");
}

function bareInputs({ info }: WorldHandle): string[] {
  return info.inputs.filter(({ flags }) => !flags.includes("supplied")).map(({ name }) => name);
}

function subjectOf(
  { store }: Studio,
  workspace: Workspace,
  world: WorldHandle,
  view: View,
): Subject {
  const { fileName, unsaved } = workspace.document();
  const builtin = builtinName(world.text);
  const where = unsaved ? `Save the recipe as ${fileName}, and run this` : "Run this";
  // A browser saves beside an older file of the same name, and the command would read that one.
  // A raster that the studio lacks changes the fingerprint, so then it tells nothing.
  const { fingerprint } = world.info;
  const check = bareInputs(world).length
    ? ""
    : `With the right file, manifest.json has the fingerprint ${fingerprint}.`;
  return {
    world,
    view,
    area: { ...view.area(), level: Math.min(store.get().level, world.info.levels) },
    stem: `${fileName.replace(/\.\w+$/, "")}-seed_${world.info.seed}`,
    recipe: builtin ?? fileName,
    advice: builtin
      ? ""
      : `${where} in the folder that holds ${unsaved ? "it" : fileName}. ${check}`,
  };
}

function warningOf(state: Readonly<State>, subject: Subject | null): string {
  if (!subject) {
    const errors = errorsOf(state);
    return errors.length
      ? `Mend the recipe to export it. ${summarize(errors)}`
      : "Making the world…";
  }
  const names = bareInputs(subject.world);
  if (!names.length) return "";
  const options = names.map((name) => `--input ${name}=FILE.png`).join(" ");
  return `An input with no picture has its default in these exports.\nGive it one under Paint, or add ${options} to the command.`;
}

export function mountExportDialog(
  studio: Studio,
  workspace: Workspace,
  shownView: () => View,
): void {
  const { store } = studio;
  const dialog = byId<HTMLDialogElement>("export");
  const downloads = new DownloadRunner();

  /** Null while the view shows anything but the text in the editor. */
  function refresh(): Subject | null {
    const state = store.get();
    const world = currentWorld(state);
    // The map has no area until it has chosen its first view.
    const isReady = world && (state.camera || state.mode !== "map");
    const subject = isReady ? subjectOf(studio, workspace, world, shownView()) : null;
    setText(byId("export-warning"), warningOf(state, subject));
    byId("export-forms").hidden = !subject;
    if (subject) showCommand(subject);
    return subject;
  }

  /** The user's own choice, which returns once a world no longer needs a tile map. */
  let preferred: string = "unity" satisfies TargetName;

  function chooseTarget(): void {
    const { world, level } = store.get();
    if (!world) return;
    // A ring has only its side view to export, and only a tile map shows what is underground.
    targetList().disabled = world.info.circumference > 0;
    const needsTiles = targetList().disabled || Math.min(level, world.info.levels) > 0;
    targetList().value = needsTiles ? "tiled" : preferred;
  }

  const onPress = (id: string, run: (subject: Subject) => void): void =>
    byId(id).addEventListener("click", () => {
      const subject = refresh();
      if (subject) run(subject);
    });

  for (const [name, { label }] of Object.entries(TARGETS))
    targetList().add(new Option(label, name));
  byId("show-export").addEventListener("click", () => {
    chooseTarget();
    refresh();
    report("");
    dialog.showModal();
  });
  // The world may still be on its way, and a link or a dropped file can replace it.
  store.watch(["documentId", "text", "seed"], () => downloads.cancel());
  store.watch(["world"], () => dialog.open && chooseTarget());
  store.watch(
    ["documentId", "text", "seed", "world", "findings", "camera"],
    () => dialog.open && refresh(),
  );
  targetList().addEventListener("change", () => (preferred = targetList().value));
  dialog.addEventListener("change", refresh);
  dialog.addEventListener("close", () => downloads.cancel());
  byId("export-cancel").addEventListener("click", () => downloads.cancel());
  onPress("download-heights", (subject) =>
    downloads.start((signal) => downloadHeights(studio, subject, signal)),
  );
  onPress("download-picture", (subject) =>
    downloads.start((signal) => downloadPicture(subject, signal)),
  );
  onPress("download-zip", (subject) => downloads.start((signal) => downloadZip(subject, signal)));
  onPress("copy-command", () => void copyCommand());
}
