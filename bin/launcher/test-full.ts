import { join } from "node:path";
import { SetUpError, progress } from "../bootstrap/messages.mjs";
import { ROOT, findProgram } from "../bootstrap/paths.mjs";
import { CELLS } from "./matrix/cells.ts";
import { scoreCell } from "./matrix/score-cell.ts";
import { launch } from "./processes/launch.ts";
import type { Supervisor } from "./processes/supervisor.ts";
import { forgetStartSettings, startTestServers } from "./servers/test-servers.ts";
import { build } from "./set-up/build.ts";
import { installSystemPackages } from "./set-up/system-packages.ts";
import { prepareDocker } from "./set-up/test-images.ts";

const USAGE =
  "Usage: npm run test:full [-- long [VITEST ARGS] | browser [PLAYWRIGHT ARGS] | matrix [WORDS IN A CELL'S NAME]]";

await launch(async (supervisor) => {
  const [chosen, ...args] = process.argv.slice(2);
  if (chosen !== undefined && !["long", "browser", "matrix"].includes(chosen))
    throw new SetUpError(USAGE);
  forgetStartSettings();

  const failed: string[] = [];
  if (chosen === undefined) {
    const argv = ["node", join(ROOT, "bin", "test")];
    const { code } = await supervisor.attempt(argv, { output: "shown" });
    if (code !== 0) failed.push("npm test");
  }
  await build(supervisor, ["!@proctor/web"]);
  const runs = (part: string): boolean => chosen === undefined || chosen === part;
  if (runs("long")) failed.push(...(await runLongTests(supervisor, args)));
  if (runs("browser")) failed.push(...(await runLongBrowserTests(supervisor, args)));
  if (runs("matrix")) failed.push(...(await runMatrix(supervisor, args)));
  progress(failed.length === 0 ? "All checks passed" : `Failed: ${failed.join("; ")}`);
  return failed.length === 0 ? 0 : 1;
});

/** The files named `*.full.test.ts`. */
async function runLongTests(supervisor: Supervisor, args: string[]): Promise<string[]> {
  if (!findProgram(["runsc"])) await installSystemPackages(supervisor, ["runsc"]);
  const settings = {
    ...(await prepareDocker(supervisor)),
    ...(await startTestServers(supervisor)),
  };
  progress("Checking: long tests");
  const env = { ...process.env, ...settings, TEST_FULL: "1" };
  const { code } = await supervisor.attempt(["vitest", "run", ...args], { env, output: "shown" });
  return code === 0 ? [] : ["long tests"];
}

/** The files named `*.full.spec.ts`. */
async function runLongBrowserTests(supervisor: Supervisor, args: string[]): Promise<string[]> {
  const argv = ["node", join(ROOT, "bin", "test"), "e2e", ...args];
  const env = { ...process.env, TEST_FULL: "1" };
  const { code } = await supervisor.attempt(argv, { env, output: "shown" });
  return code === 0 ? [] : ["long browser tests"];
}

async function runMatrix(supervisor: Supervisor, words: string[]): Promise<string[]> {
  const cells = CELLS.filter(({ name }) => words.every((word) => name.includes(word)));
  if (cells.length === 0) throw new SetUpError(USAGE);
  const failed: string[] = [];
  for (const cell of cells) {
    progress(`Checking: ${cell.name}`);
    const problems = await scoreCell(supervisor, cell).catch((error: unknown) => {
      if (error instanceof SetUpError) return [error.message];
      throw error;
    });
    for (const problem of problems) console.error(`  ${problem}`);
    if (problems.length > 0) failed.push(cell.name);
  }
  progress(`${cells.length - failed.length} of ${cells.length} cells passed`);
  return failed;
}
