// Makes the map's actions edits of the editor's text, each of them one step to undo.
import { closeCompletion } from "@codemirror/autocomplete";
import { isolateHistory } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import { messageOf } from "../shell/latest";
import { currentWorld, type Studio } from "../state";
import { Draft } from "./draft";
import type { Site } from "./ground";

export class Author {
  readonly #studio: Studio;
  readonly #editor: EditorView;
  /** The text after the latest edit of a drag that goes on. */
  #dragged: string | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(studio: Studio, editor: EditorView) {
    [this.#studio, this.#editor] = [studio, editor];
  }

  draft(): Draft {
    return new Draft(this.#studio.store.get().text);
  }

  /** Edits join in one step until `finish`. */
  write({ changes }: Draft): void {
    if (changes.empty) return;
    const continues = this.#dragged === this.#studio.store.get().text;
    this.#editor.dispatch({
      changes,
      filter: false,
      // The history joins a composition's edits however long the pauses between them are.
      userEvent: continues ? "input.type.compose" : "input.draw",
      annotations: continues ? [] : isolateHistory.of("before"),
    });
    closeCompletion(this.#editor);
    this.#dragged = this.#studio.store.get().text;
  }

  finish(): void {
    this.#dragged = undefined;
    this.#editor.dispatch({ annotations: isolateHistory.of("full") });
  }

  /** Runs after the work before it. A failure is shown, and gives undefined. */
  enqueue<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    const done = this.#queue
      .then(work)
      .catch((fault) => void this.#studio.notify(messageOf(fault)));
    this.#queue = done;
    return done;
  }

  /** Writes an edit only if the recipe still makes a world with it. */
  async attempt<Result>(edit: (site: Site) => Result | Promise<Result>): Promise<Result> {
    const { engine, store } = this.#studio;
    const { text, seed } = store.get();
    const world = currentWorld(store.get()) ?? (await engine.open(text, seed)).world;
    if (!world) throw new Error("Mend the recipe's errors first, or undo them.");
    const draft = new Draft(text);
    const result = await edit({ draft, engine, world });
    const opened = await engine.open(draft.text, seed);
    if (!opened.world) {
      const fault = opened.findings.find(({ severity }) => severity === "error");
      throw new Error(
        `Nothing was changed, as the recipe would have an error: ${fault?.path}: ${fault?.cause}`,
      );
    }
    if (store.get().text !== text) throw new Error("The recipe changed meanwhile. Try again.");
    this.write(draft);
    return result;
  }

  /** An action of one edit. */
  act<Result>(edit: (site: Site) => Result | Promise<Result>): Promise<Result | undefined> {
    return this.enqueue(() => this.attempt(edit).finally(() => this.finish()));
  }
}
