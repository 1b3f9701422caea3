// The files that the exporter sees, in memory: the recipe, its inputs and its tilesets.
import { Directory, File, PreopenDirectory, type Inode } from "@bjorn3/browser_wasi_shim";

/** The recipe's folder lies deep, since the path to a tileset may lead up from it. */
export const HOME = "recipe/".repeat(16);

export type Files = Map<string, Uint8Array>;

type Status = PreopenDirectory["path_filestat_get"];
type Open = PreopenDirectory["path_open"];

/** Without `.` and `..`; null if it leads above the root. */
function namesOf(path: string): string[] | null {
  const names: string[] = [];
  for (const name of path.split("/").filter((each) => each !== "" && each !== ".")) {
    if (name !== "..") names.push(name);
    else if (!names.pop()) return null;
  }
  return names;
}

function* filesUnder(node: Inode, path: string): Generator<[string, Uint8Array]> {
  if (node instanceof File) yield [path, node.data];
  if (!(node instanceof Directory)) return;
  for (const [name, child] of node.contents) yield* filesUnder(child, `${path}/${name}`);
}

/** A browser knows a file only by its name, so each piece of art appears where it is looked for. */
export class Disk extends PreopenDirectory {
  readonly #usedArt: Files = new Map();

  /** `folder` is where the export goes. */
  constructor(
    private readonly folder: string,
    private readonly art: Files,
  ) {
    super("/", new Map());
  }

  add(path: string, bytes: Uint8Array): void {
    const names = path.split("/");
    const last = names.pop()!;
    let { contents } = this.dir;
    for (const name of names) {
      if (!contents.has(name)) contents.set(name, new Directory([]));
      ({ contents } = contents.get(name) as Directory);
    }
    contents.set(last, new File(bytes));
  }

  override path_filestat_get(...given: Parameters<Status>): ReturnType<Status> {
    this.#provide(given[1]);
    return super.path_filestat_get(...given);
  }

  override path_open(...given: Parameters<Open>): ReturnType<Open> {
    this.#provide(given[1]);
    return super.path_open(...given);
  }

  /** The export and the art that it names, by their paths from the lowest folder that has all. */
  results(): Files {
    const written = filesUnder(this.path_lookup(this.folder, 0).inode_obj!, this.folder);
    const files = [...written, ...this.#usedArt];
    let shared = HOME;
    while (files.some(([path]) => !path.startsWith(shared))) shared = shared.replace(/\w+\/$/, "");
    return new Map(files.map(([path, bytes]) => [path.slice(shared.length), bytes]));
  }

  #provide(asked: string): void {
    const name = asked.replace(/.*\//, "");
    const bytes = this.art.get(name);
    if (!bytes || asked.startsWith(`${this.folder}/`)) return;
    const path = asked.startsWith(HOME) && !asked.includes(":/") && namesOf(asked)?.join("/");
    if (!path) {
      throw new Error(
        `A zip cannot hold ${name} at the path that names it. Use a relative path, or copy the command.`,
      );
    }
    if (this.path_lookup(path, 0).inode_obj) return;
    this.add(path, bytes);
    this.#usedArt.set(path, bytes);
  }
}
