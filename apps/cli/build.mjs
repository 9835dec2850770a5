import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

/** An installed CLI's only dependencies. They load native code, WebAssembly or scripts from their own folders. */
const { dependencies } = JSON.parse(
  readFileSync(join(import.meta.dirname, "../../package.json"), "utf8"),
);
const outdir = join(import.meta.dirname, "dist");

/**
 * esbuild leaves out the unused parts of zod, most of it, only when it is imported as a namespace.
 * @type {import("esbuild").Plugin}
 */
const trimZod = {
  name: "trim-zod",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(
        'import { z } from "zod"',
        'import * as z from "zod"',
      ),
      loader: "ts",
    }));
  },
};

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: {
    proctor: join(import.meta.dirname, "src/main.ts"),
    "room-driver": join(import.meta.dirname, "src/rooms/driver.ts"),
  },
  outdir,
  bundle: true,
  splitting: true,
  // Names stay, so that a stack trace can still be read.
  minifySyntax: true,
  plugins: [trimZod],
  format: "esm",
  platform: "node",
  target: "node20.19",
  external: Object.keys(dependencies),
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
