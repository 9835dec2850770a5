import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { JobContext } from "@proctor/core";
import { withCopy } from "@proctor/score";
import { z } from "zod";

/** Texts by their paths from the root. */
export const filesSchema = z.record(z.string(), z.string());

/** Does some work in a copy of the project that holds these files too. The project is only read. */
export function withFiles<Result>(
  files: Record<string, string>,
  context: JobContext,
  work: (staged: JobContext) => Promise<Result>,
): Promise<Result> {
  return withCopy(context.root, ({ root, adapt }) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      rmSync(join(root, path), { force: true });
      writeFileSync(join(root, path), text);
    }
    return work({ ...context, root, config: adapt(context.config) });
  });
}
