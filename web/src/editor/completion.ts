// Completes keys and choices from the schema, and names inside expressions.
import { insertCompletionText, snippet, startCompletion } from "@codemirror/autocomplete";
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { EditorState } from "@codemirror/state";
import { biomesIn, NAME_PATTERN, namesIn } from "./names";
import { matchAt, outlineOf } from "./outline";
import type { Place, Span } from "./outline";
import { ruleAt, takesExpression } from "./schema";
import type { Rule } from "./schema";

/** The bar under the text shows `help`. As `info`, it would cover the other choices. */
export interface Choice extends Completion {
  help?: string;
}

/** Replaces the whole token at the cursor, quotes and all, however much of it was typed. */
function replacingToken(text: string, isKey: boolean): NonNullable<Completion["apply"]> {
  return (view, _completion, from, to) => {
    const outline = outlineOf(view.state.doc);
    const token = outline.tokenAt(to);
    const isOpen = token && /^"[^"]*$/.test(token.text); // It then runs to the end of the line.
    const end = token && !isOpen ? token.to : to;
    const needsColon = isKey && !/^\s*:/.test(outline.text.slice(end));
    const insert = needsColon ? `${text}: ` : text;
    view.dispatch(insertCompletionText(view.state, insert, token?.from ?? from, to), {
      changes: { from: to, to: end },
    });
    if (needsColon) startCompletion(view);
  };
}

function keyOptions(state: EditorState, { path }: Place): Choice[] {
  const parent = path.slice(0, -1);
  const written = outlineOf(state.doc).keysAt(parent);
  const options = new Map<string, Choice>();
  for (const { properties = {}, required = [] } of ruleAt(state, parent)?.forms ?? []) {
    for (const [label, { description = "" }] of Object.entries(properties)) {
      if (options.has(label) || (written.includes(label) && label !== path.at(-1))) continue;
      options.set(label, {
        label,
        boost: required.includes(label) ? 1 : 0,
        help: description,
        apply: replacingToken(JSON.stringify(label), true),
      });
    }
  }
  return [...options.values()];
}

function choiceOptions(rule: Rule | null): Completion[] {
  const choices = (rule?.forms ?? []).flatMap<string | boolean>((form) =>
    form.type === "boolean" ? [true, false] : (form.enum ?? []),
  );
  return [...new Set(choices)].map((choice) => ({
    label: String(choice),
    detail: choice === rule?.key.default ? "default" : "",
    apply: replacingToken(JSON.stringify(choice), false),
  }));
}

function completeName(context: CompletionContext, token: Span): CompletionResult | null {
  const word = matchAt(token, context.pos, NAME_PATTERN);
  if (!context.explicit && (!word || word.from === context.pos)) return null;
  const isCalled = context.state.sliceDoc(context.pos, context.pos + 1) === "(";
  const from = word?.from ?? context.pos;
  const wantsBiome = /\bbiome\(\s*$/.test(token.text.slice(0, from - token.from));
  const options = (wantsBiome ? biomesIn : namesIn)(outlineOf(context.state.doc)).map(
    ({ info, ...name }) => ({
      ...name,
      help: info,
      apply: name.type === "function" && !isCalled ? snippet(`${name.label}(\${})`) : name.label,
    }),
  );
  return { from, options };
}

export function completeRecipe(context: CompletionContext): CompletionResult | null {
  const { state, pos } = context;
  const place = outlineOf(state.doc).placeAt(pos);
  if (!place || (!place.token && !context.explicit)) return null;
  const { token } = place;
  const isQuoted = token?.text.startsWith('"') ?? false;
  if (token && isQuoted && (pos === token.from || (pos === token.to && /."$/.test(token.text)))) {
    return null;
  }
  const rule = ruleAt(state, place.path);
  if (token && isQuoted && !place.atKey && takesExpression(rule)) {
    return completeName(context, token);
  }
  return {
    from: (token?.from ?? pos) + (isQuoted ? 1 : 0),
    options: place.atKey ? keyOptions(state, place) : choiceOptions(rule),
  };
}
