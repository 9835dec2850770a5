import { execFileSync } from "node:child_process";

interface Process {
  pid: number;
  parent: number;
  command: string;
}

/** Commands that a run has going: what the worker started, and orphans that carry `marker`. */
export function runProcesses(marker: string): string[] {
  const all = listProcesses();
  // Playwright's main process starts the shared product. Other products are its tests' children.
  const worker = all
    .filter(({ parent, command }) => parent === process.ppid && command.includes("bin/start"))
    .flatMap(({ pid }) => descendants(all, pid))
    .find(({ command }) => command.includes("workers/runner/src/main.ts"));
  if (!worker) throw new Error("The worker is not running.");
  const marked = all.filter(({ command }) => command.includes(marker));
  return [...new Set([...descendants(all, worker.pid), ...marked])].map(({ command }) => command);
}

function listProcesses(): Process[] {
  const table = execFileSync("ps", ["-Aww", "-o", "pid=,ppid=,args="], { encoding: "utf8" });
  return [...table.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)].map(([, pid, parent, command = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    command,
  }));
}

function descendants(all: Process[], pid: number): Process[] {
  const children = all.filter(({ parent }) => parent === pid);
  return children.flatMap((child) => [child, ...descendants(all, child.pid)]);
}
