import { hash } from "node:crypto";
import { CONFIG_FILE, type ProctorConfig, folderName } from "@proctor/core";
import picomatch from "picomatch";
import type { Change } from "../change/change.ts";
import type { Found, Outcome } from "../report/outcome.ts";

export async function judgeScope(
  change: Change,
  { check: { editable } }: ProctorConfig,
): Promise<Outcome> {
  if (editable.length === 0) return { summary: "any path may change", found: [], missing: [] };
  const isEditable = editableMatcher(editable);
  const paths = change.files.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const found: Found[] = [];
  for (const file of new Set(paths.filter((path) => !isEditable(path))))
    found.push({
      rule: "path-not-editable",
      file,
      line: 1,
      message: `This path is outside check.editable in ${CONFIG_FILE}.`,
      advice: `Put it back, and change only ${editable.join(", ")}.`,
      blocking: true,
      digest: hash("sha256", (await change.after.text(file)) ?? ""),
    });
  return { summary: `only ${editable.join(", ")} may change`, found, missing: [] };
}

/** A folder stands for all that lies in it, and `!` takes paths out again. */
export function editableMatcher(editable: readonly string[]): (path: string) => boolean {
  const globs = (typed: string[]): string[] =>
    typed.map(folderName).flatMap((glob) => (glob === "." ? ["**"] : [glob, `${glob}/**`]));
  const allowed = globs(editable.filter((glob) => !glob.startsWith("!")));
  const ignore = globs(editable.filter((glob) => glob.startsWith("!")).map((it) => it.slice(1)));
  return picomatch(allowed.length > 0 ? allowed : ["**"], { dot: true, ignore });
}
