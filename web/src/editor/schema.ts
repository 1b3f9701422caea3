// Asks the recipe's JSON Schema what may stand at a path.
import { StateEffect, StateField } from "@codemirror/state";
import type { EditorState } from "@codemirror/state";
import type { JSONPath } from "jsonc-parser";
import { outlineOf } from "./outline";

export interface Schema {
  $ref?: string;
  allOf?: Schema[];
  anyOf?: Schema[];
  definitions?: Record<string, Schema>;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  minimum?: number;
  maximum?: number;
}

export interface Rule {
  /** The nearest key on the path, which has the description and the default. */
  key: Schema;
  /** The forms that the value may take. */
  forms: Schema[];
}

export const setSchema = StateEffect.define<Schema>();

export const schemaField = StateField.define<Schema>({
  create: () => ({}),
  update: (schema, { effects }) => effects.find((effect) => effect.is(setSchema))?.value ?? schema,
});

function formsOf(root: Schema, node: Schema): Schema[] {
  if (node.$ref) {
    const name = node.$ref.slice(node.$ref.lastIndexOf("/") + 1);
    return formsOf(root, { title: name, ...root.definitions?.[name] });
  }
  return (node.anyOf ?? node.allOf)?.flatMap((form) => formsOf(root, form)) ?? [node];
}

/** Of the kinds of object, keeps those that know the most of the keys already written. */
function bestMatches(forms: Schema[], written: string[]): Schema[] {
  const score = ({ properties = {} }: Schema): number =>
    written.filter((key) => Object.hasOwn(properties, key)).length;
  const best = Math.max(...forms.map(score));
  return forms.filter((form) => form.type !== "object" || score(form) === best);
}

function childOf(form: Schema, segment: string | number): Schema | undefined {
  if (typeof segment === "number") return form.items;
  if (form.properties && Object.hasOwn(form.properties, segment)) return form.properties[segment];
  return typeof form.additionalProperties === "object" ? form.additionalProperties : undefined;
}

export function ruleAt(state: EditorState, path: JSONPath): Rule | null {
  const root = state.field(schemaField);
  const outline = outlineOf(state.doc);
  let rule: Rule = { key: root, forms: formsOf(root, root) };
  for (const [depth, segment] of path.entries()) {
    const children = rule.forms.flatMap((form) => childOf(form, segment) ?? []);
    const [first] = children;
    if (!first) return null;
    const forms = children.flatMap((child) => formsOf(root, child));
    rule = {
      key: first.description ? first : rule.key,
      forms: bestMatches(forms, outline.keysAt(path.slice(0, depth + 1))),
    };
  }
  return rule;
}

export function takesExpression(rule: Rule | null): boolean {
  return rule?.forms.some((form) => form.title === "expression") ?? false;
}

/** What a key takes, in words. */
export function describeForms({ key, forms }: Rule): string {
  const names = forms.map((form) => {
    const name = form.title ?? form.enum?.join(", ") ?? form.type;
    if (form.minimum === undefined || form.maximum === undefined) return name;
    const [low, high] = [form.minimum, form.maximum].map((bound) =>
      bound.toLocaleString("en", { maximumFractionDigits: 9 }),
    );
    return [name, "from", low, "to", high].join(" ");
  });
  const fallback = key.default === undefined ? "" : ` · default ${JSON.stringify(key.default)}`;
  return [...new Set(names)].join(" | ") + fallback;
}
