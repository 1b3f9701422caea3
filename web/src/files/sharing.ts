// Copies a link to the open document, and follows the link in the address bar.
import { inputsOf } from "../engine/pictures";
import { byId } from "../shell/dom";
import { messageOf } from "../shell/latest";
import { notify } from "../shell/toast";
import { errorsOf, type Store } from "../state";
import type { Workspace } from "./workspace";
import { copy } from "./download";
import { readLink, writeLink } from "./link";

async function followLink(workspace: Workspace): Promise<void> {
  const fragment = location.hash;
  if (!fragment) return;
  // Or a reload would open the link again, over the edits made since.
  history.replaceState(null, "", location.pathname + location.search);
  try {
    workspace.open(await readLink(fragment));
  } catch (fault) {
    notify(`The link cannot be opened: ${messageOf(fault)}.`);
  }
}

async function copyLink(store: Store, workspace: Workspace): Promise<void> {
  const link = await writeLink(workspace.document());
  if (await copy(link)) {
    const recipe = errorsOf(store.get()).length ? "the recipe with its errors" : "the recipe";
    const hasPictures = inputsOf(store.get().text).some(({ file }) => file);
    const lacking = hasPictures ? " It lacks the inputs' pictures, which Save downloads." : "";
    notify(`Link copied. It holds ${recipe}, the seed and the view.${lacking}`);
    return;
  }
  byId<HTMLTextAreaElement>("link-text").value = link;
  byId<HTMLDialogElement>("link").showModal();
  byId<HTMLTextAreaElement>("link-text").select();
}

/** Resolves once the page's own link, if it has one, is open. */
export function mountSharing(store: Store, workspace: Workspace): Promise<void> {
  byId("copy-link").addEventListener("click", () => {
    copyLink(store, workspace).catch((fault) =>
      notify(`A link cannot be made: ${messageOf(fault)}.`),
    );
  });
  addEventListener("hashchange", () => void followLink(workspace));
  return followLink(workspace);
}
