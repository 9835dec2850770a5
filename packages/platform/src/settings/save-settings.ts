import { found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { parseBranchPatterns } from "./branch-patterns.ts";
import type { Settings } from "./get-settings.ts";

export async function saveSettings(viewer: Viewer, id: string, settings: Settings): Promise<void> {
  const { automatic, scoresDrafts, comments } = settings;
  await withAccess(viewer, "admin", { kind: "repository", id }, async (tx) => {
    const branchPatterns = parseBranchPatterns(settings.branchPatterns);
    await lockRepository(tx, id);
    const before = found(await tx.repository.findUnique({ where: { id } }));
    const data = { automatic, scoresDrafts, comments, branchPatterns };
    const after = await tx.repository.update({ where: { id }, data });
    const changes = inWords(after).filter((each) => !inWords(before).includes(each));
    if (changes.length === 0) return;
    await recordInRepository(tx, viewer, after, "settings.changed", changes.join("; "));
  });
}

function inWords({ automatic, scoresDrafts, comments, branchPatterns }: Settings): string[] {
  return [
    `automatic runs ${automatic ? "on" : "off"}`,
    `draft pull requests ${scoresDrafts ? "on" : "off"}`,
    `comments ${comments ? "on" : "off"}`,
    branchPatterns.length > 0 ? `other branches ${branchPatterns.join(", ")}` : "no other branches",
  ];
}
