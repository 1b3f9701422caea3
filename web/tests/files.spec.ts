// Opening, saving and sharing, and that no edit is lost on the way.
import { downloaded, openChoice, openFile, press, SMALL, textOf, typeAtEnd } from "./actions";
import { builtinText, expect, linkTo, openStudio, stateOf, test, worldIsUp } from "./support";

const OTHER = SMALL.replace("Île", "Other");

test("a file is opened, dropped and saved with its name and comments", async ({ page }) => {
  await openStudio(page, { text: OTHER });
  await openFile(page, "île.json", Buffer.from(`\ufeff${SMALL}`, "utf16le"));
  await expect.poll(() => textOf(page)).toBe(SMALL);
  await typeAtEnd(page, "// more");
  await expect(page.locator("#unsaved")).toBeVisible();
  const saved = await downloaded(page, () => page.keyboard.press("Control+s"));
  expect([saved.name, saved.bytes.toString()]).toEqual(["île.json", `${SMALL}// more`]);
  await expect(page.locator("#unsaved")).toBeHidden();

  await openFile(page, "map.bin", Buffer.from([0x89, 0x50, 0x4e, 0x47]));
  await expect(page.locator("#toast")).toContainText("map.bin cannot be opened: it is not text");
  expect(await textOf(page)).toBe(`${SMALL}// more`);

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.json"));
    return transfer;
  }, OTHER);
  await page.getByRole("textbox", { name: "Recipe" }).dispatchEvent("drop", { dataTransfer });
  await expect(page.locator("#file-name")).toHaveText("dropped.json");
  expect(await textOf(page)).toBe(OTHER);
});

test("edits outlive a reload, a built-in, a link and a second tab", async ({ page, context }) => {
  await openStudio(page, { text: SMALL, seed: "5" });
  await typeAtEnd(page, "broken");
  await page.reload();
  await expect(page.locator("#no-world")).toContainText("gives no world");
  expect(await stateOf(page)).toMatchObject({ text: `${SMALL}broken`, seed: "5" });

  await openChoice(page, /^highlands/);
  expect(await textOf(page)).toBe(builtinText("highlands", 2));
  await press(page, "Go back");
  expect(await textOf(page)).toBe(`${SMALL}broken`);

  const second = await context.newPage();
  await second.goto(linkTo({ text: OTHER }));
  await worldIsUp(second);
  await typeAtEnd(second, "// second");
  await typeAtEnd(page, " first");
  await second.goto("about:blank");
  await page.reload();
  await expect(page.locator("#editor")).toContainText("broken first");

  await page.goto(linkTo({ text: SMALL, seed: "9" }));
  await worldIsUp(page);
  await openChoice(page, /Unsaved.*seed 1\b/);
  expect(await textOf(page)).toBe(`${OTHER}// second`);
  await press(page, "Open…");
  await page
    .getByRole("button", { name: /Unsaved.*seed 5\b/ })
    .first()
    .click();
  expect(await textOf(page)).toBe(`${SMALL}broken first`);
});

test("with no storage, the page says so and still has a way back", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await openStudio(page, { text: SMALL });
  await typeAtEnd(page, "// mine");
  await expect(page.locator("#toast")).toContainText("Save the recipe");
  await page.goto(linkTo({ text: OTHER }));
  await expect.poll(() => textOf(page)).toBe(OTHER);
  await openChoice(page, /Unsaved/);
  expect(await textOf(page)).toBe(`${SMALL}// mine`);
});

test("in full storage, old saved work makes room for edits", async ({ page }) => {
  await openStudio(page, { text: OTHER + "//".padEnd(5000) });
  await downloaded(page, () => press(page, "Save"));
  await page.goto(linkTo({ text: SMALL }));
  await expect.poll(() => textOf(page)).toBe(SMALL);
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        continue;
      }
    }
  });
  await typeAtEnd(page, "// mine");
  await expect
    .poll(() =>
      page.evaluate(() =>
        Object.values(localStorage).some((each: string) => each.includes("// mine")),
      ),
    )
    .toBe(true);
});

test("a copied link restores the recipe, the seed and the view", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const camera = { x: -123456789.25, y: 77.5, step: 0.5 };
  const scene = { text: SMALL, seed: "a&b=c #d+é", camera, channel: "weight:lea" };
  await openStudio(page, scene);
  await press(page, "Copy link");
  await expect(page.locator("#toast")).toContainText("Link copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await openStudio(page, { text: OTHER });
  await page.goto(link);
  await expect.poll(() => stateOf(page)).toMatchObject({ ...scene, mode: "map", level: 0 });
});
