// Shares jobs among workers by priority, and replaces a worker whose job must be stopped.
import type { Source } from "./engine";
import type { Reply, Request } from "./messages";
import { isSameWorld } from "./service";

/** An aborted job may run on for this long, since a new worker must make its world again. */
export const GRACE_MS = 150;

export interface JobSpec extends Request {
  priority: number;
  /** May take the worker that is kept free, so that no backlog can hold up an edit. */
  isUrgent: boolean;
  /** May follow the opening of its world, on the same worker. */
  isPrefetch: boolean;
  limitMs: number;
  signal: AbortSignal | undefined;
}

interface Task extends JobSpec {
  resolve(result: unknown): void;
  reject(reason: Error): void;
}

interface Slot {
  worker: Worker;
  task?: Task | undefined;
  /** Sent to the worker already, to run once `task` has opened its world. */
  pipelined?: Task | undefined;
  timer?: ReturnType<typeof setTimeout>;
  /** The world of its latest job, which it still has open. */
  source?: Source | undefined;
}

function aborted(): Error {
  return new DOMException("The job was cancelled.", "AbortError");
}

export class Pool {
  readonly #startWorker: () => Worker;
  readonly #size: number;
  readonly #slots: Slot[];
  /** By priority, and then by age. */
  #queue: Task[] = [];

  /** Runs `size` jobs at once, and one more if it is urgent. */
  constructor(startWorker: () => Worker, size: number) {
    this.#startWorker = startWorker;
    this.#size = size;
    this.#slots = Array.from({ length: size + 1 }, () => this.#createSlot());
  }

  run(spec: JobSpec): Promise<unknown> {
    if (spec.signal?.aborted) {
      return Promise.reject(aborted());
    }
    let task: Task;
    const abort = (): void => this.#abort(task);
    spec.signal?.addEventListener("abort", abort);
    return new Promise((resolve, reject) => {
      task = { ...spec, resolve, reject };
      const later = this.#queue.findIndex((other) => other.priority > spec.priority);
      this.#queue.splice(later < 0 ? this.#queue.length : later, 0, task);
      // Jobs that are ordered together start by priority, and not as they came. An edit's go at
      // once, so that they run while the editor updates.
      if (spec.isUrgent || spec.isPrefetch) this.#dispatch();
      else queueMicrotask(() => this.#dispatch());
    }).finally(() => spec.signal?.removeEventListener("abort", abort));
  }

  /** Sends every worker a message that has no reply. */
  broadcast(message: unknown): void {
    for (const { worker } of this.#slots) worker.postMessage(message);
  }

  #createSlot(): Slot {
    const slot: Slot = { worker: this.#startWorker() };
    slot.worker.onmessage = (event: MessageEvent<Reply>) => this.#receive(slot, event.data);
    slot.worker.onerror = () => {
      // Only a job starts its successor, or a worker that cannot load would be started for ever.
      slot.task?.reject(new Error("The generator could not start. Reload the page."));
      this.#retire(slot);
      this.#dispatch();
    };
    return slot;
  }

  #dispatch(): void {
    for (;;) {
      this.#sendPrefetches();
      const running = this.#slots.flatMap((slot) => slot.task ?? []);
      // An aborted job's worker is about to be free, so it counts as the one that is kept so.
      const wanted = running.filter((each) => !each.signal?.aborted).length;
      const task = this.#queue.find((each) => each.isUrgent || wanted < this.#size);
      if (!task || running.length > this.#size) {
        return;
      }
      this.#queue.splice(this.#queue.indexOf(task), 1);
      this.#send(this.#idleSlotFor(task), task);
    }
  }

  /** A prefetch need neither open its world again nor wait for the page to hear of it. */
  #sendPrefetches(): void {
    for (const slot of this.#slots) {
      if (slot.task?.method !== "open" || slot.task.signal?.aborted || slot.pipelined) continue;
      const index = this.#queue.findIndex(
        (each) => each.isPrefetch && isSameWorld(each.parameters[0], slot.source),
      );
      if (index >= 0) this.#send(slot, this.#queue.splice(index, 1)[0]);
    }
  }

  #idleSlotFor(task: Task): Slot {
    const idle = this.#slots.filter((slot) => !slot.task);
    let slot = idle.find((each) => isSameWorld(each.source, task.parameters[0])) ?? idle[0];
    if (!slot) {
      slot = this.#createSlot();
      this.#slots.push(slot);
    }
    return slot;
  }

  #send(slot: Slot, task: Task): void {
    const { method, parameters } = task;
    try {
      slot.worker.postMessage({ method, parameters } satisfies Request);
    } catch (error) {
      task.reject(new Error(String(error)));
      return;
    }
    slot.source = parameters[0];
    if (slot.task) slot.pipelined = task;
    else this.#watch(slot, task);
  }

  /** Gives the slot's task, if it has one, the time that it may take. */
  #watch(slot: Slot, task: Task | undefined): void {
    clearTimeout(slot.timer);
    slot.task = task;
    if (task?.signal?.aborted) {
      slot.timer = setTimeout(() => this.#replace(slot), GRACE_MS);
    } else if (task) {
      const message = `This recipe is too costly: the work was stopped after ${task.limitMs / 1000} s.`;
      slot.timer = setTimeout(() => this.#fail(slot, message), task.limitMs);
    }
  }

  #receive(slot: Slot, reply: Reply): void {
    if ("result" in reply) {
      slot.task?.resolve(reply.result);
    } else if (reply.isFatal) {
      this.#fail(slot, reply.error);
      return;
    } else {
      slot.task?.reject(new Error(reply.error));
    }
    this.#watch(slot, slot.pipelined);
    slot.pipelined = undefined;
    this.#dispatch();
  }

  #abort(task: Task): void {
    task.reject(aborted());
    this.#queue = this.#queue.filter((other) => other !== task);
    const slot = this.#slots.find((each) => each.task === task);
    if (slot) {
      this.#watch(slot, task);
      queueMicrotask(() => this.#dispatch());
    }
  }

  /** Waiting jobs of the same kind on the same world would fail one by one, so they fail now. */
  #fail(slot: Slot, message: string): void {
    const failed = slot.task;
    const isAlike = (other: Task): boolean =>
      other.method === failed?.method && isSameWorld(other.parameters[0], failed.parameters[0]);
    for (const task of [failed, ...this.#queue.filter(isAlike)]) {
      task?.reject(new Error(message));
    }
    this.#queue = this.#queue.filter((other) => !isAlike(other));
    this.#replace(slot);
  }

  #replace(slot: Slot): void {
    this.#retire(slot);
    this.#slots.push(this.#createSlot());
    this.#dispatch();
  }

  #retire(slot: Slot): void {
    clearTimeout(slot.timer);
    slot.worker.onmessage = slot.worker.onerror = null;
    slot.worker.terminate();
    if (slot.pipelined && !slot.pipelined.signal?.aborted) this.#queue.unshift(slot.pipelined);
    this.#slots.splice(this.#slots.indexOf(slot), 1);
  }
}
