import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const source = join(import.meta.dirname, "src");
const outdir = join(import.meta.dirname, "dist/injected");
// Injected code runs on the project's own Node, which may be older than Proctor's.
/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, platform: "node", target: "node18", outdir };

rmSync(outdir, { recursive: true, force: true });
await build({
  ...common,
  format: "esm",
  outExtension: { ".js": ".mjs" },
  entryPoints: {
    "jest-host": join(source, "jest/injected/host.ts"),
    "jest-reporter": join(source, "jest/injected/reporter.ts"),
    "vitest-reporter": join(source, "vitest/injected/reporter.ts"),
    "vitest-config-elsewhere": join(source, "vitest/injected/config-elsewhere.ts"),
    "vitest-host": join(source, "vitest/injected/host.ts"),
    "vitest-worker": join(source, "vitest/injected/worker.ts"),
  },
});
await build({
  ...common,
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  entryPoints: {
    "child-switchboard": join(source, "javascript/injected/child-switchboard.ts"),
    prober: join(source, "javascript/probing/injected/prober.ts"),
    recorder: join(source, "javascript/recording/injected/recorder.ts"),
  },
});
cpSync(join(source, "pytest/injected"), join(outdir, "python"), {
  recursive: true,
  filter: (path) => !path.endsWith("__pycache__"),
});
