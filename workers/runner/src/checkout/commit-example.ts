import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { EXAMPLES, PROCTOR_ROOT } from "../execute/proctor-paths.ts";
import { type Git, checkoutFailure } from "./git.ts";

/** Fixed, so that the same files always make the same commit. */
const SIGNATURE = { NAME: "Proctor", EMAIL: "proctor@localhost", DATE: "2026-12-01T00:00:00Z" };

/** Makes a one-commit history of a bundled example, leaving out what Proctor's .gitignore does. */
export async function commitExample(
  git: Git,
  name: string,
): Promise<{ branch: string; revision: string }> {
  const entries = await readdir(EXAMPLES, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  if (!names.includes(name)) {
    throw checkoutFailure(`There is no example named ${name}.`, `Use ${names.join(" or ")}.`);
  }
  await git.must(["init", "--template="]);
  const ignored = `core.excludesFile=${join(PROCTOR_ROOT, ".gitignore")}`;
  await git.must(["-c", ignored, `--work-tree=${join(EXAMPLES, name)}`, "add", "--all"]);

  const signatures = Object.entries(SIGNATURE).flatMap(([field, value]) => [
    [`GIT_AUTHOR_${field}`, value],
    [`GIT_COMMITTER_${field}`, value],
  ]);
  const tree = await git.must(["write-tree"]);
  const commit = ["commit-tree", "-m", `Add the ${name} example`, tree];
  return { branch: "main", revision: await git.must(commit, Object.fromEntries(signatures)) };
}
