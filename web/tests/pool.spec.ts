// The pool's scheduling, with workers that answer only when told to.
import { expect, test } from "@playwright/test";
import type { Reply, Request } from "../src/engine/messages";
import { GRACE_MS, Pool, type JobSpec } from "../src/engine/pool";

class FakeWorker {
  onmessage: ((event: { data: Reply }) => void) | null = null;
  onerror: (() => void) | null = null;
  /** The first is running. */
  jobs: unknown[] = [];
  isTerminated = false;

  get job(): unknown {
    return this.jobs[0];
  }

  postMessage({ parameters }: Request): void {
    this.jobs.push(parameters[1]);
  }

  terminate(): void {
    this.isTerminated = true;
    this.jobs = [];
  }

  reply(data: Reply = { result: "done" }): void {
    this.jobs.shift();
    this.onmessage?.({ data });
  }
}

function poolOfOne() {
  const workers: FakeWorker[] = [];
  const pool = new Pool(() => {
    workers.push(new FakeWorker());
    return workers.at(-1) as unknown as Worker;
  }, 1);
  const usual = {
    method: "draw",
    priority: 1,
    isUrgent: false,
    isPrefetch: false,
    limitMs: 60_000,
  } as const;
  return {
    workers,
    spec: (name: string, more: Partial<JobSpec> = {}, text = "world") =>
      pool
        .run({ ...usual, signal: undefined, parameters: [{ text, seed: "1" }, name], ...more })
        .catch((error: Error) => `${error.name}: ${error.message}`),
    /** The worker of the job, once that runs. */
    running: async (name: string) => {
      await expect.poll(() => workers.map(({ job }) => job)).toContain(name);
      return workers.find(({ job }) => job === name)!;
    },
  };
}

test("jobs run by priority and then by age, and an aborted one never runs", async () => {
  const { spec, running } = poolOfOne();
  const controller = new AbortController();
  const stale = spec("stale", { priority: 0, signal: controller.signal });
  const rest = [spec("last", { priority: 2 }), spec("second"), spec("third")];
  rest.push(spec("first", { priority: 0 }));
  controller.abort();
  for (const name of ["first", "second", "third", "last"]) (await running(name)).reply();
  expect(await Promise.all(rest)).toEqual(["done", "done", "done", "done"]);
  expect(await stale).toMatch(/^AbortError/);
});

test("an urgent job passes a full pool, and the world's next job goes to its worker", async () => {
  const { spec, running } = poolOfOne();
  void spec("long");
  const busy = await running("long");
  void spec("edit", { isUrgent: true }, "edited");
  const spare = await running("edit");
  spare.reply();
  busy.reply();
  void spec("redraw", {}, "edited");
  expect(await running("redraw")).toBe(spare);
  spare.reply();
});

test("a job follows its world's opening to the same worker, and outlives that worker", async () => {
  const { spec, running } = poolOfOne();
  for (const isFatal of [false, true]) {
    void spec("open", { method: "open", priority: -1, isUrgent: true });
    const preview = spec("preview", { isPrefetch: true });
    const worker = await running("open");
    expect(worker.jobs).toEqual(["open", "preview"]);
    worker.reply({ error: "no world", isFatal });
    const next = await running("preview");
    expect(next === worker).toBe(!isFatal);
    next.reply();
    expect(await preview).toBe("done");
  }
});

test("a prefetch that was aborted while it waited is stopped in its turn", async () => {
  const { spec, running } = poolOfOne();
  const controller = new AbortController();
  void spec("open", { method: "open" });
  void spec("endless", { isPrefetch: true, signal: controller.signal });
  const worker = await running("open");
  controller.abort();
  worker.reply();
  await expect.poll(() => worker.isTerminated).toBe(true);
});

test("an aborted job loses its worker, unless it ends at once", async () => {
  const { spec, running, workers } = poolOfOne();
  for (const name of ["brief", "endless"]) {
    const controller = new AbortController();
    void spec(name, { signal: controller.signal });
    const worker = await running(name);
    controller.abort();
    if (name === "brief") worker.reply();
    void spec("next");
    await Promise.resolve();
    expect(
      workers.map(({ job }) => job),
      "the next job waits for nothing",
    ).toContain("next");
    (await running("next")).reply();
    await new Promise((resolve) => setTimeout(resolve, 2 * GRACE_MS));
    expect(worker.isTerminated).toBe(name === "endless");
  }
  expect(workers.filter(({ isTerminated }) => !isTerminated)).toHaveLength(2);
});

test("a trap fails the same world's waiting jobs of that kind, and no others", async () => {
  const { spec, running } = poolOfOne();
  const doomed = [spec("trap"), spec("alike")];
  const others = [spec("survey", { method: "survey" }), spec("elsewhere", {}, "another")];
  const worker = await running("trap");
  worker.reply({ error: "trapped", isFatal: true });
  expect(await Promise.all(doomed)).toEqual(["Error: trapped", "Error: trapped"]);
  expect(worker.isTerminated).toBe(true);
  for (const name of ["survey", "elsewhere"]) (await running(name)).reply();
  expect(await Promise.all(others)).toEqual(["done", "done"]);
});

test("workers that cannot load are started again only for a job", async () => {
  const { spec, running, workers } = poolOfOne();
  [...workers].forEach((worker) => worker.onerror?.());
  expect(workers).toHaveLength(2);
  const job = spec("job");
  (await running("job")).onerror?.();
  expect(await job).toMatch(/could not start/);
  expect(workers).toHaveLength(3);
});
