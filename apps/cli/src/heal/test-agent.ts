import { type HealOptions, redactor } from "@proctor/check/agents";
import { openModels, readModelSettings } from "@proctor/models";
import { readConfig } from "@proctor/score/config";
import type { CommandContext } from "../run-command.ts";

/** The model that writes tests, as the repository at `root` and the environment choose it. */
export function testAgent(
  { root, signal, onProgress }: CommandContext,
  limits: Parameters<typeof readModelSettings>[3] = {},
): Pick<HealOptions, "models" | "redact"> & { model: string } {
  const settings = readModelSettings(["tests"], readConfig(root).models, process.env, limits);
  const onRetry = (message: string): void =>
    onProgress({ type: "progress", phase: "heal", message });
  return {
    models: openModels(settings, { signal, onRetry, onCall() {} }),
    model: settings.roles.tests?.model ?? "",
    redact: redactor(process.env),
  };
}
