import { type Logger, pino } from "pino";
import { type ErrorDescription, describeError } from "./describe-error.ts";
import { REMOVED, scrub } from "./scrub.ts";
import type { ServiceSettings } from "./service-settings.ts";

export interface LogEntry {
  level: number;
  time: number;
  msg?: string;
  runId?: string;
  /** The web app's pattern, such as /runs/[id], and never the address. */
  route?: string;
  failure?: string;
  reason?: string;
  err?: ErrorDescription;
  sentryId?: string | undefined;
}

type LogSettings = Pick<ServiceSettings, "logLevel" | "logFormat" | "url">;

const ERROR_LEVEL = 50;
const PRIVATE_FIELD = /secret|token|password|cookie|authorization|headers|body|source|^env/i;

// A bundler may load this module once for each route; the log must still be one.
const shared = globalThis as { proctorLog?: Logger };

/** This process's log. */
export function serviceLog(): Logger {
  const settings: LogSettings = { logLevel: "info", logFormat: "json", url: undefined };
  return shared.proctorLog ?? openLog(settings, (line) => process.stderr.write(line));
}

/**
 * Makes this process's log: JSON lines for a collector, or short lines for a person at a terminal.
 * `report` is given each entry of level error, and returns the id under which it filed it.
 */
export function openLog(
  { logLevel, logFormat, url }: LogSettings,
  write: (line: string) => unknown,
  report?: (entry: LogEntry) => string,
): Logger {
  function finish(json: string): void {
    const { err, ...fields } = JSON.parse(json) as LogEntry;
    const entry = {
      ...(JSON.parse(JSON.stringify(fields, scrubField)) as LogEntry),
      ...(err && { err }),
    };
    if (entry.level >= ERROR_LEVEL) entry.sentryId = report?.(entry);
    write(`${logFormat === "json" ? JSON.stringify(entry) : asText(entry, url)}\n`);
  }
  const serializers = { err: (error: unknown) => describeError(error) };
  shared.proctorLog = pino({ level: logLevel, base: null, serializers }, { write: finish });
  return shared.proctorLog;
}

function scrubField(name: string, value: unknown): unknown {
  if (PRIVATE_FIELD.test(name)) return REMOVED;
  return typeof value === "string" ? scrub(value) : value;
}

function asText({ time, msg, runId, failure, reason, err }: LogEntry, url?: string): string {
  const clock = new Date(time).toTimeString().slice(0, 8);
  const cause = failure ?? reason;
  const run = runId && (url ? `${url}/runs/${runId}` : runId);
  const line = [clock, cause ? `${msg}: ${cause}` : msg, run].filter(Boolean).join("  ");
  return err ? `${line}\n${errorAsText(err)}` : line;
}

function errorAsText({ type, code, message, stack, cause }: ErrorDescription): string {
  const head = `${code ? `${type} ${code}` : type}: ${message}`;
  return [head, stack, cause && `Caused by ${errorAsText(cause)}`].filter(Boolean).join("\n");
}
