import {
  type KnownFinding,
  NO_MODEL_USAGE,
  type RoomPhase,
  type RoomRecord,
  addUsage,
} from "@proctor/core";
import type { Models } from "@proctor/models";
import { allow } from "../agents/allow.ts";
import { GUESSES_FILE, openRoom } from "../building/open-room.ts";
import { type RoomFiles, changesBetween } from "../building/room-files.ts";
import { audit } from "../judging/audit.ts";
import { judge } from "../judging/judge.ts";
import type { RoomHost } from "../sandboxes/room-host.ts";
import { listItems } from "../scenarios/list-items.ts";
import type { RoomPlan } from "../scenarios/plan-rooms.ts";
import type { Product } from "../scenarios/read-product.ts";
import { type Stage, checkLive, letNewcomerWork, setScene } from "./room-phases.ts";
import { type RoomWatcher, openTranscript, withoutKeys } from "./transcript.ts";

/** Of the operator's money and tokens. The rest is kept for judging. */
const PARTS = { scene: 0.1, "live-check": 0.3, judging: 0.6 };

export interface RoomSetting extends RoomWatcher {
  host: RoomHost;
  product: Product;
  /** With the run's whole budget, and its signal. */
  models: Models;
  /** The models' keys, so that a room that is shown one is known for breached. */
  keys: readonly string[];
  known: readonly KnownFinding[];
  /** How many rooms run at once. */
  parallel: number;
  signal: AbortSignal;
}

type Result = Pick<RoomRecord, "outcome" | "note">;

/** Takes one room from its building to its verdict, filling its record in as it goes. */
export async function runRoom(
  record: RoomRecord,
  plan: RoomPlan,
  setting: RoomSetting,
): Promise<Result> {
  const { host, product, models, signal } = setting;
  const { config, guidance } = product;
  const shares: [RoomPhase, Models][] = [];
  function tell(): void {
    const spentBy = (isRoom: boolean) =>
      shares.filter(([phase]) => (phase === "room") === isRoom).map(([, share]) => share.spent());
    record.usage = {
      room: spentBy(true).reduce(addUsage, NO_MODEL_USAGE),
      operator: spentBy(false).reduce(addUsage, NO_MODEL_USAGE),
    };
    setting.onRoom(record);
  }
  using _counting = { [Symbol.dispose]: tell };
  record.phase = "building";
  tell();
  await using room = await openRoom(host, config, { ...plan, prompt: record.prompt }, signal);
  const transcript = openTranscript(record, setting.keys, {
    onRoom: tell,
    onImage: setting.onImage,
  });
  const stage: Stage = {
    room,
    plan,
    transcript,
    enter(phase) {
      // A newcomer that spent all of a run's budget could never be judged.
      const part =
        phase === "room" ? { ofWhatIsLeft: 0.5 / setting.parallel } : { ofLimits: PARTS[phase] };
      const allowance = allow(models, config.limits, part);
      shares.push([phase, allowance.models]);
      record.phase = phase;
      tell();
      return allowance;
    },
  };

  await setScene(stage);
  const before = masked(await room.files(), setting.keys);
  const ending = await letNewcomerWork(stage, before);
  const after = masked(await room.collect(), setting.keys);
  record.reply = "reply" in ending ? ending.reply : "";
  record.note = "limit" in ending ? `The newcomer did not finish. ${ending.limit}` : null;
  record.guesses.push(...guessesIn(after));
  record.changes = changesBetween(before, after).filter(({ path }) => path !== GUESSES_FILE);
  record.audit = await audit(room, transcript, before);
  const [breach] = record.audit.breaches;
  if (breach)
    return {
      outcome: "breached",
      note: `It was not judged. At step ${breach.step}: ${breach.text}`,
    };

  const facts = { steps: record.steps, reply: record.reply, before, after };
  const checked = plan.scenario.liveCheck ? await checkLive(stage, facts) : { reply: "" };
  if ("limit" in checked) record.note ??= `The live check did not finish. ${checked.limit}`;
  if (transcript.losses[0])
    record.note ??= `An app or a sandbox had died at step ${transcript.losses[0]}.`;
  const liveCheckNotes = "reply" in checked ? checked.reply : "";
  const context = { scenario: plan.scenario, guidance, known: setting.known, liveCheckNotes };
  const verdict = await judge({ room, transcript, facts }, context, stage.enter("judging"));
  if ("limit" in verdict)
    return { outcome: "failed", note: `The operator gave no report. ${verdict.limit}` };
  if (verdict.results.every(({ result }) => result === "unknown"))
    record.note ??= "The operator decided no Must.";
  record.results = verdict.results;
  record.problems = verdict.problems;
  return { outcome: record.note === null ? "done" : "unfinished", note: record.note };
}

function masked(files: RoomFiles, keys: readonly string[]): RoomFiles {
  return new Map(
    [...files].map(([path, file]) => [
      path,
      { ...file, text: file.text && withoutKeys(file.text, keys) },
    ]),
  );
}

/** Rules that were written for quality-loop have the agent write its guesses in a file. */
function guessesIn(files: RoomFiles): string[] {
  const lines = (files.get(GUESSES_FILE)?.text ?? "").slice(0, 50_000).split("\n");
  return listItems(lines.map((text, at) => ({ number: at + 1, text }))).map(({ text }) => text);
}
