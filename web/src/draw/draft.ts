// A recipe's text with edits under way. Each leaves the rest as it was typed, comments included.
import { ChangeSet, Text, type ChangeSpec } from "@codemirror/state";
import { getNodeValue, type JSONPath, type Node } from "jsonc-parser";
import { outlineOf, type Outline } from "../editor/outline";

/** White space and comments, and then a comma. */
const COMMA_NEXT = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*,/;

/** On one line, spaced as the built-in recipes are. */
function format(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(format).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.entries(value).filter(([, each]) => each !== undefined);
  return `{ ${members.map(([key, each]) => `${format(key)}: ${format(each)}`).join(", ")} }`;
}

export const endOf = ({ offset, length }: Node): number => offset + length;

export class Draft {
  /** From the text that it began with. */
  changes: ChangeSet;
  #doc: Text;

  constructor(text: string) {
    this.#doc = Text.of(text.split("\n"));
    this.changes = ChangeSet.empty(text.length);
  }

  get #outline(): Outline {
    return outlineOf(this.#doc);
  }

  get text(): string {
    return this.#outline.text;
  }

  nodeAt(path: JSONPath): Node | undefined {
    return this.#outline.nodeAt(path);
  }

  keysAt(path: JSONPath): string[] {
    return this.#outline.keysAt(path);
  }

  get<Value = unknown>(path: JSONPath): Value | undefined {
    const node = this.nodeAt(path);
    return node && (getNodeValue(node) as Value);
  }

  /** The entries of a list such as `biomes`; none if the recipe lacks it. */
  list(key: string): Record<string, unknown>[] {
    const found = this.get([key]);
    return Array.isArray(found) ? found.map((each) => Object(each) as Record<string, unknown>) : [];
  }

  splice(spec: ChangeSpec): void {
    const changes = ChangeSet.of(spec, this.#doc.length);
    this.#doc = changes.apply(this.#doc);
    this.changes = this.changes.compose(changes);
  }

  /** Replaces a value, or adds it to its object, which is added too if need be. */
  set(path: JSONPath, value: unknown): void {
    const node = this.nodeAt(path);
    if (node) return this.splice({ from: node.offset, to: endOf(node), insert: format(value) });
    const parent = path.slice(0, -1);
    if (!this.nodeAt(parent)) this.set(parent, {});
    this.#append(this.nodeAt(parent)!, `${format(path.at(-1))}: ${format(value)}`);
  }

  /** Adds to a list of the recipe, last or first. */
  push(key: string, value: unknown, isFirst = false): void {
    if (!this.nodeAt([key])) this.set([key], []);
    const list = this.nodeAt([key])!;
    if (!isFirst || !list.children?.length) return this.#append(list, format(value));
    this.splice({ from: list.offset + 1, insert: `\n    ${format(value)},` });
  }

  remove(path: JSONPath): void {
    const value = this.nodeAt(path);
    if (!value) return;
    const node = value.parent?.type === "property" ? value.parent : value;
    const siblings = node.parent!.children!;
    const before = siblings[siblings.indexOf(node) - 1] as Node | undefined;
    const comma = this.#commaAfter(node) ?? (before && this.#commaAfter(before));
    const head = this.text.slice(0, node.offset);
    // A line comment before it needs its line end.
    const from = /\/\/.*\s*$/.test(head) ? node.offset : head.trimEnd().length;
    const commas = comma === undefined ? [] : [{ from: comma, to: comma + 1 }];
    this.splice([{ from, to: endOf(node) }, ...commas]);
  }

  /** `stem`, numbered if need be so that no word of the text is it, or it with a suffix. */
  freeName(stem: string): string {
    const code = JSON.stringify(this.get([]), (key, value: unknown) =>
      key === "description" ? undefined : value,
    );
    const words = new Set(code.match(/[\p{L}\p{N}]+/gu));
    let name = stem;
    for (let number = 2; words.has(name); number++) name = `${stem}${number}`;
    return name;
  }

  #commaAfter(node: Node): number | undefined {
    const found = COMMA_NEXT.exec(this.text.slice(endOf(node)));
    return found ? endOf(node) + found[0].length - 1 : undefined;
  }

  /** On a line of its own, after any comment on the last entry. */
  #append(parent: Node, entry: string): void {
    let indent = "";
    for (let node = parent.parent; node; node = node.parent) {
      if (node.type !== "property") indent += "  ";
    }
    const last = parent.children?.at(-1);
    const close = endOf(parent) - 1;
    const from = this.text.slice(0, close).trimEnd().length;
    const lead = parent.parent && indent.length > 2 ? " " : `\n${indent}  `;
    const to = last || this.text.slice(from, close).includes("\n") ? from : close;
    const tail = to === from && (last || from < close) ? "" : `\n${indent}`;
    const comma = last && this.#commaAfter(last) === undefined;
    this.splice([
      ...(comma ? [{ from: endOf(last), insert: "," }] : []),
      {
        from,
        to,
        insert:
          (this.text.slice(from, close).includes("\n") ? `\n${indent}  ` : lead) + entry + tail,
      },
    ]);
  }
}
