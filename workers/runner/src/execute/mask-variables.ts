import type { Failure, ScoreReport } from "@proctor/core";
import { parseJson } from "./parse-json.ts";

export const MASK = "***";
/** Shorter values are in every log. */
const SHORTEST_MASKED = 4;
/** Runners cut long values short and wrap them, so any stretch of this length counts. */
const STRETCH = 8;

/** In a job's output, the fields that hold what a test printed or gave. */
const FROM_TESTS = new Set([
  "message",
  "expected",
  "actual",
  "output",
  "instead",
  "unknown",
  "log",
]);

export type Mask = (text: string) => string;

/** Hides these values as they are, and as JSON, a URL or base64 would spell them. */
export function maskOf(values: readonly string[]): Mask {
  const stretches = new Set<string>();
  for (const value of values.filter((each) => each.trim().length >= SHORTEST_MASKED)) {
    const encoded = [
      JSON.stringify(value).slice(1, -1),
      encodeURIComponent(value.toWellFormed()),
      // Inside longer text, as in a Basic header, it may start at any byte of a group of three.
      ...[0, 1, 2].map((skipped) => Buffer.from(value).subarray(skipped).toString("base64")),
    ];
    for (const spelling of [value, ...encoded]) {
      for (let at = 0; at <= Math.max(0, spelling.length - STRETCH); at += 1) {
        const stretch = spelling.slice(at, at + STRETCH);
        if (stretch.trim().length >= SHORTEST_MASKED) stretches.add(stretch);
      }
    }
  }
  const lengths = new Set([...stretches].map(({ length }) => length));
  if (lengths.size === 0) return (text) => text;

  return (text) => {
    const parts: string[] = [];
    let hiddenUntil = 0;
    for (let at = 0; at < text.length; at += 1) {
      for (const length of lengths) {
        if (!stretches.has(text.slice(at, at + length))) continue;
        if (at >= hiddenUntil) parts.push(text.slice(hiddenUntil, at), MASK);
        hiddenUntil = Math.max(hiddenUntil, at + length);
      }
    }
    return (parts.join("") + text.slice(hiddenUntil)).toWellFormed();
  };
}

export function maskFailure({ kind, message, details, advice, log }: Failure, mask: Mask): Failure {
  return {
    kind,
    message: mask(message),
    details: details.map(mask),
    advice: mask(advice),
    ...(log === undefined ? {} : { log: mask(log) }),
  };
}

/** The parts that running the tests wrote: their names, and how a fault was caught. */
export function maskReport(report: ScoreReport, mask: Mask): ScoreReport {
  for (const test of Object.values(report.testFiles).flatMap(({ tests }) => tests)) {
    test.name = mask(test.name);
  }
  for (const mutant of Object.values(report.files).flatMap(({ mutants }) => mutants)) {
    const ranTests = mutant.status !== "Pending" && mutant.status !== "Ignored";
    if (ranTests && mutant.statusReason) mutant.statusReason = mask(mutant.statusReason);
  }
  report.proctor.flakyTests = report.proctor.flakyTests.map((title) =>
    title.replace(/(?<= > ).*/s, mask),
  );
  return report;
}

/** In the scorer's cache file, only a reason or a test's name is text that tests wrote. */
export function maskVerdicts(lines: string, mask: Mask): string {
  return lines.replace(/(?<="(?:reason|name)":)"[^"\\]*(?:\\.[^"\\]*){0,10000}"/g, (text) =>
    JSON.stringify(mask(String(parseJson(text)))),
  );
}

/** Source text, paths and ids stay as they are, since a short value could match any of them. */
export function maskTestOutput<Output>(output: Output, mask: Mask): Output {
  function masked(value: unknown, isFromTests: boolean): unknown {
    if (typeof value === "string") return isFromTests ? mask(value) : value;
    if (Array.isArray(value)) return value.map((item) => masked(item, isFromTests));
    if (typeof value !== "object" || value === null) return value;
    const entries = Object.entries(value).map(([key, inner]) => [
      key,
      masked(inner, key !== "kind" && (isFromTests || FROM_TESTS.has(key))),
    ]);
    return Object.fromEntries(entries);
  }
  return masked(output, false) as Output;
}
