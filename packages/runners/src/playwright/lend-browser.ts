import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { z } from "zod";

/** Where Playwright's releases have looked for Chromium on Linux, within a browser's folder. */
const PROGRAMS = [
  ["chrome-linux/chrome", "chrome-linux64/chrome", "chrome-linux-arm64/chrome"],
  ["chrome-linux/headless_shell", "chrome-headless-shell-linux64/chrome-headless-shell"],
  ["chrome-headless-shell-linux-arm64/chrome-headless-shell"],
].flat();

const browsersSchema = z.object({
  browsers: z.array(z.object({ name: z.string(), revision: z.string() })),
});

/** The Chromium that is to stand in for the one that Playwright would download. */
export function lentBrowser(): string | undefined {
  const program = process.env.PROCTOR_BROWSER;
  return program && existsSync(program) ? program : undefined;
}

/** Lays it out in a folder as the project's Playwright expects, and returns the variables for that. */
export function lendBrowser(project: string, into: string): Record<string, string> {
  const program = lentBrowser();
  const core = program && corePackage(project);
  if (!program || !core) return {};
  const listed = JSON.parse(readFileSync(join(core, "browsers.json"), "utf8")) as unknown;
  for (const { name, revision } of browsersSchema.parse(listed).browsers) {
    for (const path of /^chromium(-headless-shell)?$/.test(name) ? PROGRAMS : []) {
      const link = join(into, `${name.replaceAll("-", "_")}-${revision}`, path);
      mkdirSync(dirname(link), { recursive: true });
      if (!existsSync(link)) symlinkSync(program, link);
    }
  }
  return { PLAYWRIGHT_BROWSERS_PATH: into, PLAYWRIGHT_SKIP_VALIDATE_HOST_REQUIREMENTS: "1" };
}

/** Each package is found from the one that depends on it, as pnpm requires. */
function corePackage(project: string): string | undefined {
  const find = (from: string, name: string): string | undefined => {
    try {
      return dirname(createRequire(join(from, "package.json")).resolve(`${name}/package.json`));
    } catch {
      return undefined;
    }
  };
  const test = find(project, "@playwright/test") ?? project;
  return find(find(test, "playwright") ?? test, "playwright-core");
}
