// Shows a passing message, with at most one thing to do about it.
import { button, byId, element } from "./dom";

const SHOWN_MS = 10_000;
let timer: number | undefined;

/** Gives a function that takes the message down, unless another has replaced it. */
export function notify(message: string, action?: { label: string; run: () => void }): () => void {
  const holder = byId("toast");
  const dismiss = (): void => holder.replaceChildren();
  const act = (): void => {
    dismiss();
    action?.run();
  };
  const text = element("span", {}, message);
  holder.replaceChildren(
    text,
    action ? button({}, act, action.label) : "",
    button({ class: "quiet", "aria-label": "Dismiss" }, dismiss, "×"),
  );
  clearTimeout(timer);
  timer = window.setTimeout(() => holder.matches(":hover, :focus-within") || dismiss(), SHOWN_MS);
  return () => {
    if (text.isConnected) dismiss();
  };
}
