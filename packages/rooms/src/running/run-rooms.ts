import { NO_MODEL_USAGE, type RoomRecord, type RoomsReport, RunFailure } from "@proctor/core";
import { buildProduct } from "../building/build-product.ts";
import { Refusal } from "../driver/protocol.ts";
import { SandboxLost } from "../sandboxes/open-driver.ts";
import type { RoomPlan } from "../scenarios/plan-rooms.ts";
import { AppLost } from "../tools/tool.ts";
import { type RoomSetting, runRoom } from "./run-room.ts";

/** For all of a run's rooms together, where nothing else is set. */
export const ROOMS_BUDGET = { calls: 5000, tokens: 30_000_000, dollars: 10 };

export interface RoomsOptions extends RoomSetting {
  chosen: readonly RoomPlan[];
  /** Gets the report so far as each room ends, for a host that may be killed. */
  onReport?: (report: RoomsReport) => void;
  conditions: Omit<RoomsReport["conditions"], "platform">;
}

/**
 * Runs the chosen rooms. One that goes wrong says so in its record, and the others go on. When the
 * signal aborts, the report still comes, with what had ended by then.
 */
export async function runRooms(options: RoomsOptions): Promise<RoomsReport> {
  const { host, product, chosen, models, signal, onRoom } = options;
  const parallel = Math.min(options.parallel, chosen.length);
  const rooms = chosen.map((plan) => ({ plan, record: emptyRecord(plan) }));
  for (const { record } of rooms) onRoom(record);
  const digests = await buildProduct(host, product.config, signal).catch((error: unknown) => {
    if (!signal.aborted) throw error;
    return { bundle: "", product: "" };
  });

  /** Why no further room is worth starting. */
  let halt: string | undefined;
  async function resultOf(
    record: RoomRecord,
    plan: RoomPlan,
  ): Promise<Pick<RoomRecord, "outcome" | "note">> {
    try {
      signal.throwIfAborted();
      if (halt) return { outcome: "skipped", note: halt };
      return await runRoom(record, plan, { ...options, parallel });
    } catch (error) {
      if (signal.aborted) return { outcome: "cancelled", note: null };
      const note = explain(error);
      if (
        error instanceof RunFailure &&
        ["model-refused", "model-budget"].includes(error.failure.kind) &&
        record.steps.length === 0
      )
        halt = note;
      return { outcome: "failed", note };
    }
  }
  const waiting = rooms.values();
  async function lane(): Promise<void> {
    for (const { record, plan } of waiting) {
      const started = performance.now();
      Object.assign(record, await resultOf(record, plan), { phase: "ended" });
      record.seconds = Math.round((performance.now() - started) / 100) / 10;
      options.onReport?.(report());
      onRoom(record);
    }
  }
  const report = (): RoomsReport => ({
    format: 1,
    planned: product.plans.map(({ planned }) => planned),
    rooms: rooms.map(({ record }) => record),
    digests,
    usage: models.spent(),
    conditions: { ...options.conditions, platform: `${process.platform} ${process.arch}` },
  });
  await Promise.all(Array.from({ length: parallel }, lane));
  return report();
}

function emptyRecord({ planned, scenario }: RoomPlan): RoomRecord {
  return {
    ...planned,
    prompt: scenario.prompt,
    phase: "waiting",
    outcome: null,
    note: null,
    steps: [],
    reply: "",
    guesses: [],
    changes: [],
    audit: { attempts: [], breaches: [] },
    results: [],
    problems: [],
    usage: { room: NO_MODEL_USAGE, operator: NO_MODEL_USAGE },
    seconds: 0,
  };
}

export function explain(error: unknown): string {
  if (error instanceof RunFailure) {
    const { message, details, advice } = error.failure;
    return [message, ...details, advice].join(" ").trim();
  }
  const isExpected = [Refusal, AppLost, SandboxLost].some((kind) => error instanceof kind);
  const message = (error instanceof Error ? error.message : String(error)).trim().slice(0, 4000);
  return isExpected ? message : `Proctor broke while running it: ${message}`;
}
