import { spawn } from "node:child_process";
import { openSync } from "node:fs";
import { join } from "node:path";
import { type RoomsReport, badUsage, knownRoomFindings, modelChoiceText } from "@proctor/core";
import { type ModelSettings, openModels, readModelSettings } from "@proctor/models";
import { ROOMS_BUDGET, chooseRooms, readProduct, runRooms } from "@proctor/rooms";
import { git } from "@proctor/score";
import { EXIT } from "../exit-codes.ts";
import { type CommandContext, failureOf } from "../run-command.ts";
import { printEnding, runFollower } from "./follow-run.ts";
import { localHost, requireSandbox } from "./local-host.ts";
import { loadHistory } from "./records/history.ts";
import { recoverLostRun } from "./records/recover-run.ts";
import { type RunFolder, createRun, findRun, listRuns } from "./records/run-folders.ts";
import { runRecorder } from "./records/run-recorder.ts";
import { firstStatus, loadStatus, saveStatus } from "./records/run-status.ts";
import { saveReport, saveResults } from "./records/save-results.ts";

export interface RunFlags {
  variant?: string;
  parallel?: number;
  background?: boolean;
  maxTokens?: number;
  maxDollars?: number;
  json?: boolean;
}

/** Set for the process that carries a background run out, to the run's number. */
const AS_RUN = "PROCTOR_ROOMS_RUN";

export async function runChosenRooms(
  picks: string[],
  flags: RunFlags,
  context: CommandContext,
): Promise<number> {
  const { root, config } = context;
  // All that can be wrong is found first, while a background run still has a terminal to say it on.
  const product = readProduct(root, config.rooms);
  const chosen = chooseRooms(product.plans, picks, flags.variant);
  const driver = await requireSandbox();
  // Naming a sum makes a model with no price an error, and a room's own limit in dollars must too.
  const sum =
    product.config.limits.dollars && (config.models.budget?.dollars ?? ROOMS_BUDGET.dollars);
  const limits = { tokens: flags.maxTokens, dollars: flags.maxDollars ?? sum };
  const settings = readModelSettings(
    ["room", "operator"],
    config.models,
    process.env,
    limits,
    ROOMS_BUDGET,
  );
  await recoverLostRun(root);
  const history = loadHistory(root);
  const given = Number(process.env[AS_RUN]);
  const run = given ? findRun(root, given) : startRun(root, Number(history.at(-1)?.runId ?? 0));
  if (flags.background && !given) return handOver(run, context);

  using recorder = runRecorder(run);
  const signal = AbortSignal.any([context.signal, recorder.cancelled]);
  const follow = runFollower(run, context);
  const onRetry = (message: string): void =>
    context.print({ type: "progress", phase: "rooms", message }, () => message);
  try {
    await using host = await localHost(driver, root, product.config);
    recorder.update({ scratch: host.folder });
    const report = await runRooms({
      host,
      product,
      chosen,
      parallel: flags.parallel ?? product.config.parallel,
      models: openModels(settings, { signal, onRetry, onCall() {} }),
      keys: Object.values(settings.roles).flatMap(({ key }) => key ?? []),
      known: knownRoomFindings(history),
      conditions: await conditionsOf(root, settings),
      signal,
      onImage: recorder.onImage,
      onReport: (soFar) => saveReport(run, soFar),
      onRoom(record) {
        recorder.onRoom(record);
        follow();
      },
    });
    saveResults(root, run, report);
  } catch (error) {
    recorder.update({ scratch: undefined, state: "failed", failure: failureOf(error) });
    throw error;
  }
  recorder.update({ scratch: undefined, state: signal.aborted ? "cancelled" : "done" });
  const code = printEnding(run, context);
  return context.signal.aborted ? Number(context.signal.reason) : code;
}

/** One at a time, so that each is compared with the one before. */
function startRun(root: string, lastInHistory: number): RunFolder {
  const [latest] = listRuns(root);
  if (!latest || loadStatus(latest).state !== "running") return createRun(root, lastInHistory);
  throw badUsage(
    `Run ${latest.number} is still running.`,
    "Follow it with `proctor rooms watch`, or stop it with `proctor rooms cancel`.",
  );
}

function handOver(run: RunFolder, { print }: CommandContext): number {
  const log = openSync(join(run.place, "log.txt"), "w");
  const child = spawn(process.execPath, process.argv.slice(1), {
    env: { ...process.env, [AS_RUN]: `${run.number}` },
    stdio: ["ignore", log, log],
    detached: true,
  });
  child.unref();
  saveStatus(run, firstStatus(run, child.pid ?? 0));
  print(
    { type: "started", run: run.number, folder: run.path },
    () => `Run ${run.number} has started. Follow it with: proctor rooms watch`,
  );
  return EXIT.ok;
}

async function conditionsOf(
  root: string,
  { roles }: ModelSettings,
): Promise<Omit<RoomsReport["conditions"], "platform">> {
  const [room = "", operator = ""] = [roles.room, roles.operator].map(
    (it) => it && modelChoiceText(it),
  );
  return {
    commit: (await git(root, "rev-parse", "--verify", "HEAD"))?.trim() ?? null,
    isDirty: Boolean(await git(root, "status", "--porcelain")),
    models: { room, operator },
  };
}
