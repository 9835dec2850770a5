import type { Job } from "@proctor/core";
import { withCopy } from "@proctor/score";
import { readConfig } from "@proctor/score/config";
import { z } from "zod";
import { applyPatch } from "./apply-patch.ts";
import { type WorkspaceJob, patchSchema } from "./workspace.ts";

/** Makes a job run in a patched copy of the project, under the config that the copy then holds. */
export function workspaceJob<Input, Output>(job: Job<Input, Output>): WorkspaceJob<Input, Output> {
  return {
    name: job.name,
    input: z.object({ patch: patchSchema, input: job.input }),
    output: job.output,
    run: ({ patch, input }, { root: original, workers, onProgress, signal }) =>
      withCopy(original, ({ root, adapt }) => {
        applyPatch(root, patch);
        const config = adapt(readConfig(root));
        return job.run(input, { root, config, workers, onProgress, signal });
      }),
  };
}
