// The built-in recipes.
const FILES = import.meta.glob<string>("../../../recipes/*@*.json", {
  query: "?raw",
  import: "default",
  eager: true,
});

const OLDEST_FIRST = Object.entries(FILES)
  .map(([path, text]) => ({ name: path.replace(/.*\/|\.json$/g, ""), text }))
  .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));

/** The text of the newest version of each, by a name such as "continents". */
export const BUILTINS: Record<string, string> = Object.fromEntries(
  OLDEST_FIRST.map(({ name, text }) => [name.replace(/@.*/, ""), text]),
);

/** A name such as "continents@1", if the text is that of any version of a built-in. */
export function builtinName(text: string): string | undefined {
  return OLDEST_FIRST.find((each) => each.text === text)?.name;
}
