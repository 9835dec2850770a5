import { queueDepth, readHeartbeats } from "@proctor/queue";
import { Gauge, Histogram, Registry, collectDefaultMetrics } from "prom-client";

// A bundler may load this module once for each route; the counts must still be one set.
const shared = globalThis as { proctorMetrics?: ReturnType<typeof createMetrics> };
const metrics = () => (shared.proctorMetrics ??= createMetrics());

/** An outcome is one of a few fixed words. No label may hold anything of a tenant's. */
export function observeStep(outcome: string, seconds: number): void {
  metrics().steps.observe({ outcome }, seconds);
}

/** Times a webhook, under the outcome that it resolves to. */
export async function observeWebhook<Outcome extends string>(
  receive: () => Promise<Outcome>,
): Promise<Outcome> {
  const stop = metrics().webhooks.startTimer();
  let outcome: Outcome | undefined;
  try {
    outcome = await receive();
    return outcome;
  } finally {
    stop({ outcome: outcome ?? "error" });
  }
}

/** Starts to sample the process, and returns what answers a scrape. */
export function openMetrics(): () => Promise<string> {
  const register = new Registry();
  collectDefaultMetrics({ register });
  return async () => Registry.merge([register, metrics().registry, await readFleet()]).metrics();
}

function createMetrics() {
  const registry = new Registry();
  const byOutcome = (name: string, help: string, buckets: number[]) =>
    new Histogram({ name, help, buckets, labelNames: ["outcome"], registers: [registry] });
  return {
    registry,
    webhooks: byOutcome(
      "proctor_webhook_seconds",
      "Time taken to answer a webhook from GitHub.",
      [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 10],
    ),
    steps: byOutcome(
      "proctor_step_seconds",
      "Time that a step spent in this worker's hands.",
      [1, 5, 15, 30, 60, 120, 300, 600, 1800, 3600],
    ),
  };
}

/** While Redis is away these are left out, since a zero would scale the workers down. */
async function readFleet(): Promise<Registry> {
  const registers = [new Registry()] as const satisfies Registry[];
  const fleet = await Promise.all([queueDepth(), readHeartbeats()]).catch(() => null);
  if (!fleet) return registers[0];
  const [{ waiting, active }, heartbeats] = fleet;
  const steps = new Gauge({
    name: "proctor_queue_steps",
    help: "Steps that wait for a worker, and that are in one's hands, in the whole fleet.",
    labelNames: ["state"],
    registers,
  });
  steps.set({ state: "waiting" }, waiting);
  steps.set({ state: "active" }, active);
  new Gauge({ name: "proctor_workers", help: "Live workers.", registers }).set(heartbeats.length);
  return registers[0];
}
