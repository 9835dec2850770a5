import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { scoreExample } from "./src/testing/score-example.ts";

const path = join(import.meta.dirname, "src/sample/sample-report.json");
await writeFile(path, `${JSON.stringify(await scoreExample())}\n`);
