// Stored work outlives other tabs, other recipes and the release that stored it.
import type { BrowserContext, Page } from "@playwright/test";
import { downloaded, openChoice, openFile, press, SMALL, textOf, typeAtEnd } from "./actions";
import { builtinText, expect, linkTo, openStudio, stateOf, test, worldIsUp } from "./support";

const OTHER = SMALL.replace("Île", "Other");

/** The last line of each recipe that is stored as unsaved, in order of the alphabet. */
function unsavedEndings(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    Object.values(localStorage)
      .map((stored: string) => JSON.parse(stored) as { text: string; unsaved: boolean })
      .flatMap(({ text, unsaved }) => (unsaved ? text.split("\n").slice(-1) : []))
      .sort(),
  );
}

async function edit(page: Page, text: string, endings: string[]) {
  await typeAtEnd(page, text);
  await expect.poll(() => unsavedEndings(page)).toEqual(endings);
}

async function newTab(context: BrowserContext, address = "./") {
  const tab = await context.newPage();
  await tab.goto(address);
  await worldIsUp(tab);
  return tab;
}

test("a second tab edits a copy, and each tab keeps one entry", async ({ page, context }) => {
  await openStudio(page, { text: SMALL });
  await edit(page, "// a", ["// a"]);
  const second = await newTab(context);
  await page.goto("about:blank");
  await edit(second, " b", ["// a", "// a b"]);
  await second.reload();
  await edit(second, " c", ["// a", "// a b c"]);
  await openChoice(second, /Unsaved/);
  await edit(second, " d", ["// a b c", "// a d"]);
});

test("a duplicated tab, and one that picks open work under Recent, edit copies", async ({
  page,
  context,
}) => {
  await openStudio(page, { text: SMALL });
  await edit(page, "// a", ["// a"]);
  // A window that a page opens inherits its session's storage, as a duplicated tab does.
  const [twin] = await Promise.all([
    context.waitForEvent("page"),
    page.evaluate(() => void window.open(location.href)),
  ]);
  await edit(twin, " b", ["// a", "// a b"]);
  await openChoice(twin, /Unsaved/);
  await edit(twin, " c", ["// a", "// a b", "// a c"]);
});

test("a link in a new tab leaves another tab's work as it is", async ({ page, context }) => {
  await openStudio(page, { text: SMALL });
  await edit(page, "// a", ["// a"]);
  const second = await newTab(context, linkTo({ text: `${OTHER}// link` }));
  await expect.poll(() => unsavedEndings(second)).toEqual(["// a", "// link"]);
});

test("Undo stops at the opening of a recipe", async ({ page }) => {
  await openStudio(page, { text: SMALL });
  const editor = page.getByRole("textbox", { name: "Recipe" });
  const ways: [string, () => Promise<unknown>][] = [
    [builtinText("ring", 2), () => openChoice(page, /^ring/)],
    [SMALL, () => page.goto(linkTo({ text: SMALL }))],
    [OTHER, () => openFile(page, "other.json", Buffer.from(OTHER))],
    [OTHER, () => openFile(page, "same.json", Buffer.from(OTHER))],
  ];
  for (const [text, open] of ways) {
    const name = await page.locator("#file-name").textContent();
    await open();
    await expect(page.locator("#file-name")).not.toHaveText(name!);
    await editor.press("Control+y");
    await typeAtEnd(page, "// mine");
    for (let count = 0; count < 3; count++) await editor.press("Control+z");
    expect(await textOf(page)).toBe(text);
  }
});

test("a link's recipe is unsaved until it is saved, however much is opened", async ({ page }) => {
  await openStudio(page, { text: SMALL, seed: "41" });
  await expect(page.locator("#unsaved")).toBeVisible();
  for (let count = 0; count < 10; count++) {
    await page.locator("#file").setInputFiles({
      name: `${count}.json`,
      mimeType: "application/json",
      buffer: Buffer.from(`// ${count}`),
    });
    await expect(page.locator("#file-name")).toHaveText(`${count}.json`);
    if (count === 0) await expect(page.locator("#toast")).toContainText("shared.json is not saved");
  }
  await openChoice(page, /^shared.json Unsaved/);
  expect(await stateOf(page)).toMatchObject({ text: SMALL, seed: "41" });
  await downloaded(page, () => press(page, "Save"));
  await expect(page.locator("#unsaved")).toBeHidden();
});

test("the seed found for a built-in is listed after a link has replaced it", async ({ page }) => {
  await openStudio(page, { text: SMALL });
  await openChoice(page, /^ring/);
  await page.getByLabel("Seed", { exact: true }).fill("4242");
  await page.goto(linkTo({ text: OTHER }));
  await openChoice(page, /^ring.json.*seed 4242$/);
  expect(await stateOf(page)).toMatchObject({ text: builtinText("ring", 2), seed: "4242" });
});

test("work that release 1.0.0 stored opens whole", async ({ page }) => {
  const scene = {
    text: `${SMALL}// old`,
    seed: "Avalon",
    camera: { x: 12.5, y: -7, step: 2 },
    mode: "map",
    channel: "rise",
    level: 0,
  };
  const stored = [
    { ...scene, fileName: "isle.json", unsaved: true, key: "farwold.work.1-2", time: 1.7e12 },
    {
      ...scene,
      text: `${OTHER}// link`,
      fileName: "shared.json",
      unsaved: false,
      key: "farwold.work.3-4",
      time: 1.6e12,
    },
  ];
  await page.goto("icon.svg");
  await page.evaluate(
    (all) => all.forEach((each) => localStorage.setItem(each.key, JSON.stringify(each))),
    stored,
  );
  await page.goto("./");
  await worldIsUp(page);
  expect(await stateOf(page)).toMatchObject(scene);
  await expect(page).toHaveTitle(/^• isle.json/);
  await openChoice(page, /^shared.json/);
  expect(await stateOf(page)).toMatchObject({ ...scene, text: `${OTHER}// link` });
  await expect(page.locator("#unsaved")).toBeVisible();
});

test("an older built-in stays itself, and a first visit gets the newest", async ({ page }) => {
  await page.goto("./");
  await worldIsUp(page);
  expect((await stateOf(page)).text).toBe(builtinText("continents", 2));

  const text = builtinText("continents", 1);
  await openStudio(page, { text });
  await page.goto("about:blank");
  await page.goto("./");
  await worldIsUp(page);
  expect((await stateOf(page)).text).toBe(text);
  await press(page, "Export…");
  await expect(page.locator("#export-command")).toContainText("export continents@1 ");
});

test("recent entries of one name say where they differ", async ({ page }) => {
  await openStudio(page, { text: SMALL });
  for (const [was, now] of [
    ["200", "310"],
    ["200", "420"],
    ['"weight": 3', '"weight": 5'],
    ["Île", "Isle"],
  ]) {
    await page.goto(linkTo({ text: SMALL.replace(was, now) }));
    await expect.poll(() => textOf(page)).toContain(now);
  }
  await press(page, "Open…");
  await expect(page.locator("#recent code")).toHaveText([
    'line 7: "weight": 5',
    'line 3: "scale": 420',
    'line 3: "scale": 310',
    'line 3: "scale": 200',
  ]);
});
