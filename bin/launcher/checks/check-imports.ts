import { resolve } from "node:path";
import { brokenArrows } from "./import-arrows.ts";

const problems = brokenArrows(resolve(process.argv[2] ?? "."));
for (const problem of problems) console.error(problem);
process.exitCode = problems.length === 0 ? 0 : 1;
