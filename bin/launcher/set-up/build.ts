import { writeFileSync } from "node:fs";
import { CLI_STAMP, describeCliSources, isCliFresh } from "../../bootstrap/cli-sources.mjs";
import { progress } from "../../bootstrap/messages.mjs";
import { withSetUpLock } from "../processes/file-lock.ts";
import type { Supervisor } from "../processes/supervisor.ts";
import { installPackages } from "./install-packages.ts";

/** Installs packages and builds the workspaces that match turbo's filters, or all of them. */
export async function build(supervisor: Supervisor, filters: string[] = []): Promise<void> {
  await withSetUpLock(supervisor.signal, async () => {
    await installPackages(supervisor);
    progress("Building what has changed (the first build takes about a minute)");
    const sources = describeCliSources();
    const only = filters.map((filter) => `--filter=${filter}`);
    const turbo = ["turbo", "run", "build", "--output-logs=errors-only", ...only];
    await supervisor.run("The build", turbo);
    writeFileSync(CLI_STAMP, sources);
  });
}

export async function buildCli(supervisor: Supervisor): Promise<void> {
  await withSetUpLock(supervisor.signal, async () => {
    await installPackages(supervisor);
    if (isCliFresh()) return;
    progress("Building the CLI");
    const sources = describeCliSources();
    for (const folder of ["packages/runners", "apps/cli"]) {
      await supervisor.run("The build", ["node", `${folder}/build.mjs`]);
    }
    writeFileSync(CLI_STAMP, sources);
  });
}
