// Explains the key, value or name at a position.
import { completionStatus } from "@codemirror/autocomplete";
import type { EditorState } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { element } from "../shell/dom";
import { NAME_PATTERN, namesIn } from "./names";
import { matchAt, outlineOf } from "./outline";
import { describeForms, ruleAt, takesExpression } from "./schema";

interface Help {
  from: number;
  to: number;
  title: string;
  detail: string;
  info: string;
}

export function helpAt(state: EditorState, position: number): Help | null {
  const outline = outlineOf(state.doc);
  const place = outline.placeAt(position);
  const rule = place && ruleAt(state, place.path);
  if (!place?.token || !rule?.key.description) return null;
  const inExpression = !place.atKey && takesExpression(rule);
  const word = inExpression ? matchAt(place.token, position, NAME_PATTERN) : null;
  const name = word && namesIn(outline).find(({ label }) => label === word.text);
  if (word && name) return { ...word, title: name.label, detail: name.detail, info: name.info };
  const title = place.path.filter((segment) => typeof segment === "string").at(-1) ?? "";
  return { ...place.token, title, detail: describeForms(rule), info: rule.key.description };
}

/** Sets what lies between backticks as code. */
function prose(text: string): HTMLElement {
  const pieces = text.split("`").map((piece, at) => (at % 2 ? element("code", {}, piece) : piece));
  return element("div", {}, ...pieces);
}

export function helpCard({ title, detail, info }: Omit<Help, "from" | "to">): HTMLElement {
  const heading = element("header", {}, element("strong", {}, title), " ", detail);
  return element("div", { class: "recipe-help" }, heading, prose(info));
}

export const helpOnHover = hoverTooltip(
  ({ state }, position) => {
    const help = completionStatus(state) ? null : helpAt(state, position);
    return help && { pos: help.from, end: help.to, create: () => ({ dom: helpCard(help) }) };
  },
  { hideOn: ({ state, docChanged }) => docChanged || completionStatus(state) !== null },
);
