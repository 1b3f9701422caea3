// Runs the native program, against which the studio is checked. FARWOLD overrides where it is.
import { execFileSync } from "node:child_process";
import { dirname, resolve } from "node:path";

const PROGRAM = resolve(process.env.FARWOLD ?? "../build/farwold");

/** Runs a command line as a user's shell would, with `farwold` on the path. */
export function shell(command: string, cwd = "."): string {
  const env = { ...process.env, PATH: `${dirname(PROGRAM)}:${process.env.PATH}` };
  return execFileSync("sh", ["-c", command], { cwd, env, maxBuffer: 1 << 26 }).toString();
}

export function shellJson<Result>(command: string, cwd = "."): Result {
  return JSON.parse(shell(`${command} --json`, cwd)) as Result;
}
