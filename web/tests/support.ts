// What the studio's tests share.
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";
import type { State, Studio } from "../src/state";

declare global {
  interface Window {
    studio: Studio;
  }
}

/** Fails any test in which the page throws, breaks its security policy or asks another host. */
export const test = base.extend({
  context: async ({ context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(fault.error().stack ?? fault.error().message));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(baseURL!) && !/^(blob|data):/.test(url)) faults.push(`asked for ${url}`);
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});
export { expect };

export type Start = Partial<Omit<State, "documentId" | "artVersion" | "world" | "findings">> & {
  builtin?: string;
};

export function builtinText(name: string, version = 1): string {
  return readFileSync(new URL(`../../recipes/${name}@${version}.json`, import.meta.url), "utf8");
}

/** A link to the studio, written without the studio's help. */
export function linkTo({ builtin = "continents", text, camera, pose, ...rest }: Start): string {
  const parts = new URLSearchParams();
  parts.set("recipe", deflateSync(text ?? builtinText(builtin)).toString("base64url"));
  if (camera) parts.set("view", `${camera.x}_${camera.y}_${camera.step}`);
  if (pose) parts.set("pose", `${pose.heading}_${pose.pitch}_${pose.altitude}`);
  for (const [key, value] of Object.entries(rest)) if (value !== null) parts.set(key, `${value}`);
  return `./#${parts}`;
}

/** Opens the studio on a built-in or a recipe's text, and waits until its world is up. */
export async function openStudio(page: Page, start: Start = {}): Promise<void> {
  await page.goto("about:blank");
  await page.goto(linkTo(start));
  await worldIsUp(page);
}

/** Waits until the world is the one that the text and the seed describe. */
export async function worldIsUp(page: Page): Promise<void> {
  await page.waitForFunction(() => {
    const state = window.studio?.store.get();
    return state?.world && state.world.text === state.text && state.world.seed === state.seed;
  });
}

export function stateOf(page: Page): Promise<State> {
  return page.evaluate(() => window.studio.store.get());
}
