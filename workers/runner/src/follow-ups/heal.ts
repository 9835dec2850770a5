import { lstatSync } from "node:fs";
import { join } from "node:path";
import { analyze, withChange } from "@proctor/check";
import { heal, redactor } from "@proctor/check/agents";
import type { HealReport } from "@proctor/core";
import { openModels } from "@proctor/models";
import { withModels } from "../agents/lend-models.ts";
import { maskHeal } from "../checks/mask-reports.ts";
import { staticGatesApart } from "../checks/static-gates-apart.ts";
import type { FollowUp } from "./follow-up.ts";

export const healFollowUp: FollowUp<object> = {
  kind: "heal",
  isolatesJobs: true,
  readsOnly: true,
  run(_input, tools): Promise<HealReport> {
    const { root, workspace, onProgress, mask } = tools;
    const source = { root, head: "HEAD" };
    const onRetry = (message: string): void =>
      onProgress({ type: "progress", phase: "heal", message });
    const redact = redactor({});
    return withModels(tools, { roles: ["tests"], minutes: 60 }, ({ settings, ...lent }) =>
      withChange(source, async (change) => {
        const { signal } = lent;
        await using workspaces = tools.commitWorkspaces(signal);
        const { open } = workspaces;
        const report = await heal({
          change,
          open,
          analysis: await analyze(change, { reports: [], open }),
          staticGates: (edits) => staticGatesApart({ ...source, edits }, { workspace, signal }),
          models: openModels(settings, { ...lent, onRetry, onCall() {} }),
          redact: (text) => redact(mask(text)),
          onProgress,
          signal,
        });
        for (const file of report.patch?.files ?? [])
          file.isExecutable = (lstatSync(join(root, file.path)).mode & 0o100) !== 0;
        return maskHeal(report, mask);
      }),
    );
  },
};
