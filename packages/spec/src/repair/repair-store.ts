import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type RepairState, badUsage, repairStateSchema } from "@proctor/core";
import { ignoreOwnFolder } from "@proctor/score";

/** From the repository's root. What is stored there holds the criteria. */
export const REPAIR_FOLDER = ".proctor/repairs";

export function repairFolder(taskId: string): string {
  return `${REPAIR_FOLDER}/${encodeURIComponent(taskId).replace(/^\./, "%2E")}`;
}

/** A task's last repair in this folder, finished or not. */
export function readRepair(root: string, taskId: string): RepairState | undefined {
  const path = `${repairFolder(taskId)}/state.json`;
  if (!existsSync(join(root, path))) return undefined;
  try {
    return repairStateSchema.parse(JSON.parse(readFileSync(join(root, path), "utf8")));
  } catch {
    throw badUsage(
      `${path} is damaged, or was written by another version of Proctor.`,
      "Run proctor repair again with --restart.",
    );
  }
}

/** A kill leaves either the last state or this one, never a part. */
export function storeRepair(root: string, state: RepairState): void {
  const folder = join(root, repairFolder(state.report.brief.id));
  mkdirSync(folder, { recursive: true });
  ignoreOwnFolder(root);
  const files = { "repair.patch": state.report.diff, "state.json": JSON.stringify(state) };
  for (const [name, text] of Object.entries(files)) {
    const draft = join(folder, `${name}.${process.pid}`);
    writeFileSync(draft, text);
    renameSync(draft, join(folder, name));
  }
}
