import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import type { SandboxDriver } from "../sandbox.ts";
import { bubblewrapDriver } from "./bubblewrap-driver.ts";
import { unsandboxedDriver } from "./unsandboxed-driver.ts";
import { withSignIns } from "./with-sign-ins.ts";

export type LocalDriverChoice =
  | { status: "sandboxed" | "unsandboxed"; driver: SandboxDriver; reason?: string }
  | { status: "unavailable"; reason: string };

/** Bubblewrap wherever it really works. The opt-in matters only where it does not. */
export async function chooseLocalDriver({
  allowUnsandboxed,
  searchPath = process.env.PATH ?? "",
}: {
  allowUnsandboxed: boolean;
  searchPath?: string;
}): Promise<LocalDriverChoice> {
  const without = (reason: string): LocalDriverChoice =>
    allowUnsandboxed
      ? { status: "unsandboxed", driver: unsandboxedDriver, reason }
      : { status: "unavailable", reason };

  if (process.platform !== "linux") return without("The sandbox, bubblewrap, needs Linux.");
  const program = searchPath
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => resolve(folder, "bwrap"))
    .find((path) => existsSync(path));
  if (!program) return without("The sandbox, bubblewrap (bwrap), is not on PATH.");

  const driver = withSignIns(bubblewrapDriver(program));
  const problem = await tryOut(driver).catch(String);
  if (problem) return without(`The sandbox, bubblewrap, does not work here: ${problem}`);
  return { status: "sandboxed", driver };
}

/** Being installed is not enough: containers and Ubuntu 24.04 refuse it its namespaces. */
async function tryOut(driver: SandboxDriver): Promise<string | undefined> {
  const scratch = await mkdtemp(join(tmpdir(), "proctor-probe-"));
  try {
    const limits = { seconds: 30, outputBytes: 1000 };
    const sandbox = await driver.open({ mounts: [], scratch, network: "none", limits });
    let output = "";
    const { exitCode } = await sandbox
      .run({
        argv: ["/bin/sh", "-c", ":"],
        cwd: "/",
        env: {},
        onOutput: (text) => (output += text),
      })
      .finally(() => sandbox.close());
    return exitCode === 0 ? undefined : output.trim() || `exit code ${exitCode}`;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
