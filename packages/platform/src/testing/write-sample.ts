import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { scoreExample } from "./score-example.ts";

const path = join(import.meta.dirname, "../sample/sample-report.json");
await writeFile(path, `${JSON.stringify(await scoreExample())}\n`);
