// npm runs this before it packs the CLI, from a checkout or from a git URL, on whatever Node it has.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./paths.mjs";

/** @type {import("node:child_process").ExecFileSyncOptions} */
const options = { cwd: ROOT, stdio: ["ignore", 2, 2] };

if (!existsSync(join(ROOT, "node_modules", "esbuild"))) {
  // The flags undo those of the command that asked for the package, which npm passes down.
  const flags = [
    "--ignore-scripts",
    "--include=dev",
    "--global=false",
    "--dry-run=false",
    `--prefix=${ROOT}`,
  ];
  execFileSync(
    "npm",
    ["ci", "--workspace=@proctor/cli", "--include-workspace-root", ...flags],
    options,
  );
}
for (const folder of ["packages/runners", "apps/cli"]) {
  execFileSync(process.execPath, [join(folder, "build.mjs")], options);
}
