// A link is untrusted input. Each test also fails on any outside request: see support.ts.
import { readFileSync } from "node:fs";
import { openChoice, press, SMALL, textOf, typeAtEnd } from "./actions";
import { expect, linkTo, openStudio, test, worldIsUp } from "./support";

const MARKUP = "<i class=planted>x</i>";

test("a faulty link is refused by name, and the work in hand stays", async ({ page }) => {
  await openStudio(page, { text: SMALL });
  await typeAtEnd(page, "// mine");
  const sound = linkTo({ text: "{}" });
  const faults = [
    [linkTo({ text: " ".repeat(30 << 20) }), "its recipe is over 1 MiB"],
    [linkTo({ text: SMALL }).slice(0, -3), "cut short"],
    [`${sound}&view=0_0_0`, "its view"],
    ["./#recipe=%%%", "damaged"],
    [`${sound}&view=1e13_0_1`, "its view"],
    [`${sound}&mode=__proto__`, "its mode"],
    [`${sound}&pose=90_0`, "its pose"],
    [`${sound}&pose=90_0_1e9`, "its pose"],
    [`${sound}&view=NaN__1`, "its view"],
    [`${sound}&level=1.5`, "its level"],
    [`${sound}&seed=${"9".repeat(999)}`, "its seed"],
    [`${sound}&channel=a%00`, "its channel"],
  ];
  for (const [link, cause] of faults) {
    await page.goto(link);
    await expect(page.locator("#toast")).toContainText(cause);
  }
  expect(await textOf(page)).toBe(`${SMALL}// mine`);

  await page.goto(linkTo({ text: SMALL, channel: "no such", level: 200 }));
  await worldIsUp(page);
  await expect(page.locator("#map")).toContainText("lea");
});

test("names and stories stay text everywhere", async ({ page }) => {
  const history = {
    events: [
      { name: `fall${MARKUP}`, text: `Story${MARKUP}`, fragments: [{ text: `Note${MARKUP}` }] },
    ],
  };
  const text = readFileSync("../examples/oasis.json", "utf8")
    .replace(/"(oasis|date_palm|inn|jar|date|coin|adobe)"/g, `"$1${MARKUP}"`)
    .replace('"containers"', '"fragments": 1, "containers"')
    .replace('"format": 1,', `"format": 1, "history": ${JSON.stringify(history)},`)
    .replace('"biomes": [', `"biomes": [{ "name": "salt${MARKUP}", "when": "x > 900" },`);
  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.querySelector(".planted")) throw new Error("A recipe's text became markup.");
    }).observe(document, { childList: true, subtree: true });
  });
  await openStudio(page, { text, seed: MARKUP, camera: { x: 0, y: 0, step: 1 } });
  await press(page, "Shares and survey");
  await expect(page.locator("#shares")).toContainText(`salt${MARKUP}`);
  await expect(page.locator("#survey")).toContainText(`date_palm${MARKUP}`);
  await press(page, "Shares and survey");
  await page.getByRole("combobox", { name: "Nearest" }).selectOption(`inn${MARKUP}`);
  await press(page, "Go to the nearest");
  await expect(page.locator("#map")).toContainText(`Note${MARKUP}`);
  await page.evaluate((message) => window.studio.notify(message), MARKUP);
  await expect(page.locator("#toast")).toContainText(MARKUP);
  await page.getByRole("tab", { name: "Seeds" }).click();
  await expect(page.locator("#cards")).toContainText(`${MARKUP} 2`);
  await page.getByRole("textbox", { name: "Recipe" }).fill(`{ "${MARKUP}": 1 }`);
  await expect(page.locator("#verdict")).toContainText("error");
  await expect(page.getByRole("list", { name: "Errors" })).toContainText(MARKUP);
  await openChoice(page, /^ring/);
  await press(page, "Open…");
  await expect(page.locator("#recent")).toContainText(`seed ${MARKUP}`);
});

test("the security policy stops a script that reaches the page", async ({ browser, baseURL }) => {
  const page = await browser.newPage({ baseURL });
  await openStudio(page, { text: SMALL });
  const directive = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        addEventListener("ran", () => resolve("it ran"));
        const textContent = 'dispatchEvent(new Event("ran"))';
        document.body.append(Object.assign(document.createElement("script"), { textContent }));
      }),
  );
  expect(directive).toBe("script-src-elem");
  await page.close();
});

test("a ruinously costly recipe can be edited and left, also after a reload", async ({ page }) => {
  const noise = { noise: "cellular", scale: 1e6, octaves: 24, warp: { amount: 99, octaves: 24 } };
  const names = Array.from({ length: 30 }, (_, index) => `n${index}`);
  const sums = names.map((name) => names.map((other) => name + other));
  const fields = Object.fromEntries([
    ...sums.flat().map((name) => [name, noise]),
    ...names.map((name, index) => [name, sums[index].join(" + ")]),
  ] as [string, unknown][]);
  const biomes = [{ name: "lea", height: names.join(" + ") }];
  const text = JSON.stringify({ format: 1, fields, biomes }, null, 1);
  const busy = page.locator("#activity");

  await openStudio(page, { text: SMALL });
  await typeAtEnd(page, "// mine");
  await page.goto(linkTo({ text }));
  await expect.poll(() => textOf(page)).toBe(text);
  await worldIsUp(page);
  await expect(busy).toBeVisible();
  await typeAtEnd(page, "// typed");
  await page.reload();
  await worldIsUp(page);
  expect(await textOf(page)).toBe(`${text}// typed`);
  await expect(busy).toBeVisible();

  await openChoice(page, /Unsaved/);
  await worldIsUp(page);
  expect(await textOf(page)).toBe(`${SMALL}// mine`);
  await expect(page.locator("#map")).toContainText("fen");
  await expect(busy).toBeHidden();
});
