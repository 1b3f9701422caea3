// Copies a link to the work in hand, and follows the link in the address bar.
import { byId } from "../shell/dom";
import { messageOf } from "../shell/latest";
import { notify } from "../shell/toast";
import { errorsOf, type Store } from "../state";
import type { Desk } from "./desk";
import { copy } from "./download";
import { readLink, writeLink } from "./link";

async function followLink(desk: Desk): Promise<void> {
  const fragment = location.hash;
  if (!fragment) return;
  // Or a reload would open the link again, over the edits made since.
  history.replaceState(null, "", location.pathname + location.search);
  try {
    desk.open(await readLink(fragment));
  } catch (fault) {
    notify(`The link cannot be opened: ${messageOf(fault)}.`);
  }
}

async function copyLink(store: Store, desk: Desk): Promise<void> {
  const link = await writeLink(desk.work());
  if (await copy(link)) {
    const recipe = errorsOf(store.get()).length ? "the recipe with its errors" : "the recipe";
    return notify(`Link copied. It holds ${recipe}, the seed and the view.`);
  }
  byId<HTMLTextAreaElement>("link-text").value = link;
  byId<HTMLDialogElement>("link").showModal();
  byId<HTMLTextAreaElement>("link-text").select();
}

/** Resolves once the page's own link, if it has one, is on the desk. */
export function mountSharing(store: Store, desk: Desk): Promise<void> {
  byId("copy-link").addEventListener("click", () => {
    copyLink(store, desk).catch((fault) => notify(`A link cannot be made: ${messageOf(fault)}.`));
  });
  addEventListener("hashchange", () => void followLink(desk));
  return followLink(desk);
}
