import { join } from "node:path";
import { ROOT } from "../bootstrap/paths.mjs";
import { launch } from "./processes/launch.ts";
import { buildCli } from "./set-up/build.ts";

await launch(async (supervisor) => {
  await buildCli(supervisor);
  const argv = ["node", join(ROOT, "bench", "main.ts"), ...process.argv.slice(2)];
  // npm moves to the checkout, but paths among the arguments are from where it was called.
  const cwd = process.env.INIT_CWD ?? process.cwd();
  const { code } = await supervisor.attempt(argv, { cwd, output: "shown" });
  return code ?? 1;
});
