import { join } from "node:path";
import { SetUpError, progress } from "../bootstrap/messages.mjs";
import { ROOT } from "../bootstrap/paths.mjs";
import { CELLS } from "./matrix/cells.ts";
import { scoreCell } from "./matrix/score-cell.ts";
import { launch } from "./processes/launch.ts";
import { build } from "./set-up/build.ts";

await launch(async (supervisor) => {
  const [chosen, ...words] = process.argv.slice(2);
  const cells = CELLS.filter(({ name }) => words.every((word) => name.includes(word)));
  if ((chosen !== undefined && chosen !== "matrix") || cells.length === 0) {
    throw new SetUpError("Usage: npm run test:full [-- matrix [WORDS IN A CELL'S NAME]]");
  }

  const failed: string[] = [];
  if (chosen === undefined) {
    const argv = ["node", join(ROOT, "bin", "test")];
    const { code } = await supervisor.attempt(argv, { output: "shown" });
    if (code !== 0) failed.push("npm test");
  }
  await build(supervisor, ["!@proctor/web"]);
  for (const cell of cells) {
    progress(`Checking: ${cell.name}`);
    const problems = await scoreCell(supervisor, cell).catch((error: unknown) => {
      if (error instanceof SetUpError) return [error.message];
      throw error;
    });
    for (const problem of problems) console.error(`  ${problem}`);
    if (problems.length > 0) failed.push(cell.name);
  }
  progress(
    failed.length === 0 ? `All ${cells.length} cells passed` : `Failed: ${failed.join("; ")}`,
  );
  return failed.length === 0 ? 0 : 1;
});
