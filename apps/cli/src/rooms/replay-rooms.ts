import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type RoomRecord, RunFailure, badUsage, count, stepText } from "@proctor/core";
import {
  type Replay,
  buildProduct,
  explain,
  isPicked,
  readProduct,
  replayRoom,
  resultText,
} from "@proctor/rooms";
import { diffLines } from "diff";
import { EXIT } from "../exit-codes.ts";
import type { CommandContext } from "../run-command.ts";
import { painterFor, paintedDiff, plain } from "../terminal-text.ts";
import { localHost, requireSandbox } from "./local-host.ts";
import { type RunFolder, findRun, listRuns } from "./records/run-folders.ts";
import { screenshotPath } from "./records/run-recorder.ts";
import { loadReport } from "./records/save-results.ts";

const MOST_LINES_SHOWN = 12;
const REPRODUCED = { yes: "Reproduced", partly: "Partly reproduced", no: "Not reproduced" };

export async function replayRooms(
  picks: string[],
  number: number | undefined,
  context: CommandContext,
): Promise<number> {
  const { root, signal, print } = context;
  const { run, rooms } = findRecords(root, picks, number);
  const { config, plans } = readProduct(root, context.config.rooms);
  await using host = await localHost(await requireSandbox(), root, config);
  await buildProduct(host, config, signal);
  mkdirSync(join(run.place, "screens"), { recursive: true });
  const onImage = (name: string, image: Buffer): void =>
    writeFileSync(join(run.place, screenshotPath(name)), image);

  for (const recorded of rooms) {
    const plan = plans.find(({ planned }) => planned.label === recorded.label);
    const refuse = (reason: string) =>
      new RunFailure({
        kind: "setup-failed",
        message: `${recorded.label} cannot be replayed.`,
        details: [reason],
        advice: "",
      });
    if (!plan) throw refuse("There is no longer such a scenario, or such a variant of it.");
    const replay = await replayRoom(recorded, plan, { host, config, signal, onImage }).catch(
      (error: unknown) => {
        throw refuse(explain(error));
      },
    );
    print({ type: "replayed", run: run.number, ...replay }, () =>
      describeReplay(run, recorded, replay),
    );
  }
  return EXIT.ok;
}

/** By default, the latest run that has any of those rooms. */
function findRecords(
  root: string,
  picks: string[],
  number: number | undefined,
): { run: RunFolder; rooms: RoomRecord[] } {
  const named = findRun(root, number);
  for (const run of number ? [named] : listRuns(root)) {
    const rooms = (loadReport(run)?.rooms ?? []).filter(
      (planned) =>
        planned.steps.length > 0 &&
        (picks.length === 0 || picks.some((pick) => isPicked({ planned }, pick))),
    );
    if (rooms.length > 0) return { run, rooms };
  }
  throw badUsage(
    `${number ? `Run ${number} has no` : "No run has"} steps of ${picks.join(" or ") || "any room"}.`,
    "See what a run holds with: proctor rooms status RUN",
  );
}

function describeReplay(
  run: RunFolder,
  recorded: RoomRecord,
  { label, steps, problems }: Replay,
): string {
  const paint = painterFor(process.stdout);
  const lines = steps.flatMap((step, at) => {
    const line = plain(`  ${step.number}. ${stepText(step)}`);
    if (step.isSame) return line;
    const changed = diffLines(
      `${resultText(recorded.steps[at] ?? step)}\n`,
      `${resultText(step)}\n`,
    ).flatMap(({ added, removed, value }) =>
      added || removed
        ? value
            .trimEnd()
            .split("\n")
            .map((text) => `${added ? "+" : "-"} ${text}`)
        : [],
    );
    return [
      `${line} (differs)`,
      paintedDiff(changed.slice(0, MOST_LINES_SHOWN).join("\n"), paint).replace(/^/gm, "      "),
    ];
  });
  const same = steps.filter(({ isSame }) => isSame).length;
  return [
    paint("bold", plain(`${label}, from run ${run.number}`)),
    ...lines,
    `${same} of ${count(steps.length, "step")} gave the same result.`,
    ...problems.map(({ title, reproduced }) => plain(`${REPRODUCED[reproduced]}: ${title}`)),
  ].join("\n");
}
