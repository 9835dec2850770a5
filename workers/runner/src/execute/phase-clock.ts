import type { RunPhase, Timings } from "@proctor/core";

/** Times the phases by the worker's own clock. Each lasts until another is entered. */
export function phaseClock(): { enter(phase: RunPhase): void; read(): Timings } {
  const timings: Timings = {};
  let current: RunPhase = "checkout";
  let since = performance.now();
  function enter(phase: RunPhase): void {
    const now = performance.now();
    timings[current] = (timings[current] ?? 0) + (now - since) / 1000;
    [current, since] = [phase, now];
  }
  return {
    enter,
    read() {
      enter(current);
      return { ...timings };
    },
  };
}
