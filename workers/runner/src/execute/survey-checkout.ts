import { lstatSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  CONFIG_FILE,
  type Detection,
  MAX_CONFIG_LENGTH,
  type ProctorConfig,
  RunFailure,
  type ScoreReport,
  parseConfig,
} from "@proctor/core";
import { type Preview, previewScore } from "@proctor/score/preview";
import type { InstallPlan, RepositoryFiles } from "../prepare/install-plan.ts";
import { planInstalls } from "../prepare/plan-installs.ts";
import { tokenNamesIn } from "../prepare/registries/registry-settings.ts";
import { repositoryFiles } from "../prepare/repository-files.ts";
import { withinTime } from "./within-time.ts";

const MAX_READ_BYTES = 5_000_000;
const MOST_LISTED = 500;

export interface Survey {
  files: RepositoryFiles;
  config: ProctorConfig;
  plans: InstallPlan[];
  /** The variables in which its settings expect a registry's token. */
  tokenNames: string[];
  /** The whole result, where the change affects no project. */
  report: ScoreReport | undefined;
}

/** Reads what a checkout asks for, before any of it runs. A draft takes the place of its proctor.yaml. */
export async function surveyCheckout(
  checkout: string,
  { draft, changed }: { draft: string | undefined; changed: string[] | undefined },
  onDetection: (detection: Detection) => void,
): Promise<Survey> {
  const files = await repositoryFiles(checkout);
  const committed = files.read(CONFIG_FILE);
  const detected = {
    config: committed?.slice(0, MAX_CONFIG_LENGTH) ?? null,
    installs: [],
    projects: [],
  };
  onDetection(detected);
  if (draft !== undefined) {
    await rm(join(checkout, CONFIG_FILE), { recursive: true, force: true });
    await writeFile(join(checkout, CONFIG_FILE), draft);
  }
  const config = parseConfig(draft ?? committed ?? "");
  const { plans, tokenNames, projects, report } = withinTime(() => ({
    plans: planInstalls(files, config),
    tokenNames: tokenNamesIn(files),
    ...preview(checkout, files, config, changed),
  }));
  const installs = plans.map(({ directory, installer, steps }) => ({
    directory,
    installer,
    commands: steps.map(({ argv }) =>
      (argv[0] === "bash" ? argv.slice(-1) : argv).join(" ").slice(0, 1000),
    ),
  }));
  onDetection({ ...detected, installs, projects: projects.slice(0, MOST_LISTED) });
  return { files, config, plans, tokenNames, report };
}

/** The engine is shown no link and no large file. Whatever it objects to, it will say again in the sandbox. */
function preview(
  root: string,
  { paths }: RepositoryFiles,
  config: ProctorConfig,
  changed: string[] | undefined,
): Preview {
  const files = paths.filter((path) => {
    const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_READ_BYTES;
  });
  const plain = new Set(files);
  const hidden = new Set(paths.filter((path) => !plain.has(path)));
  const hidesChange = changed?.some((path) => hidden.has(path));
  try {
    return previewScore({ root, files }, config, hidesChange ? undefined : changed);
  } catch (error) {
    if (!(error instanceof RunFailure)) throw error;
    return { projects: [], report: undefined };
  }
}
