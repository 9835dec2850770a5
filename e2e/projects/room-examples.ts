import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** The files of one of examples/rooms, by their paths in it. */
export function roomExampleFiles(name: string): Record<string, string> {
  const root = join(import.meta.dirname, "../../examples/rooms", name);
  const paths = globSync("**/*", { cwd: root }).filter((path) =>
    statSync(join(root, path)).isFile(),
  );
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), "utf8")]));
}
