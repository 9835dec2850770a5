import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** Keeps `.proctor/`, which has to exist, out of git. */
export function ignoreOwnFolder(root: string): void {
  writeFileSync(join(root, ".proctor/.gitignore"), "*\n");
}
