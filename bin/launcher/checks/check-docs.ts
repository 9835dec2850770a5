import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../bootstrap/paths.mjs";
import { docsProblems } from "./docs-problems.ts";

const read = (path: string): string => readFileSync(join(ROOT, path), "utf8");
const { scripts } = JSON.parse(read("package.json")) as { scripts: object };
// A test holds this list to the CLI itself.
const surface = read("apps/cli/src/released-surface.txt").split("\n");

const pages = globSync(["*.md", "docs/*.md", "examples/*/README.md"], { cwd: ROOT }).sort();
const unlisted = pages.filter(
  (page) => page.startsWith("docs/") && !read("README.md").includes(`(${page})`),
);
const problems = [
  ...pages.flatMap((page) =>
    docsProblems(page, { root: ROOT, surface, scripts: Object.keys(scripts) }),
  ),
  ...unlisted.map((page) => `README.md: its table lacks ${page}`),
];
for (const problem of problems) console.error(problem);
process.exitCode = problems.length === 0 ? 0 : 1;
