/** With Postgres or Redis away a step cannot be handed back. Its lease runs out instead. */
const HAND_BACK_DEADLINE_MS = 8000;

/**
 * SIGTERM drains: no step is taken, and the one in hand has `drainSeconds` to finish. SIGINT, SIGHUP
 * or a second SIGTERM hands it back at once.
 */
export function listenForShutdown(drainSeconds: number): {
  draining: AbortSignal;
  stopping: AbortSignal;
} {
  const [draining, stopping] = [new AbortController(), new AbortController()];
  function stop(): void {
    draining.abort();
    stopping.abort();
    setTimeout(() => process.exit(1), HAND_BACK_DEADLINE_MS).unref();
  }
  process.on("SIGINT", stop).on("SIGHUP", stop);
  process.on("SIGTERM", () => {
    setTimeout(stop, draining.signal.aborted ? 0 : drainSeconds * 1000).unref();
    draining.abort();
  });
  return { draining: draining.signal, stopping: stopping.signal };
}
