import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const outdir = join(import.meta.dirname, "dist");

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: { proctor: join(import.meta.dirname, "src/main.ts") },
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  // These load native code or WebAssembly from their own folders.
  external: ["oxc-parser", "web-tree-sitter", "tree-sitter-python"],
  // Bundled CommonJS packages require Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
});
cpSync(
  join(import.meta.dirname, "../../packages/runners/dist/injected"),
  join(outdir, "injected"),
  {
    recursive: true,
  },
);
