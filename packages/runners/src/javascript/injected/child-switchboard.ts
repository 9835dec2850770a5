import { openSync, readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import type { Switchboard } from "./switchboard.ts";

/** The switchboard of a process or thread that a test started. It shares the runner's through files. */
export function open(folder: string): Pick<Switchboard, "isOn" | "step"> {
  const active = Number(readFileSync(join(folder, "active"), "utf8"));
  const reachedFile = openSync(join(folder, "reached"), "a");
  const reached = new Set<number>();
  const board = {
    isOn(site: number): boolean {
      // Written at once, since the process may be killed.
      if (!reached.has(site)) writeSync(reachedFile, Int32Array.of(site));
      reached.add(site);
      return site === active;
    },
    step(): void {},
  };
  Object.defineProperty(globalThis, "__proctor__", { value: board });
  return board;
}
