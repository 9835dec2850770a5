import { type Logger, pino } from "pino";
import type { Settings } from "./settings.ts";

interface Entry {
  time: number;
  msg: string;
  runId?: string;
  failure?: string;
  reason?: string;
  err?: { message: string; stack?: string };
}

/** JSON lines for a log collector, or short lines for a person at a terminal. */
export function workerLog(
  { logLevel, logFormat, url }: Pick<Settings, "logLevel" | "logFormat" | "url">,
  write: (line: string) => unknown,
): Logger {
  const format = (json: string): string =>
    logFormat === "json" ? json : asText(JSON.parse(json) as Entry, url);
  return pino({ level: logLevel, base: null }, { write: (json) => void write(format(json)) });
}

function asText({ time, msg, runId, failure, reason, err }: Entry, url?: string): string {
  const clock = new Date(time).toTimeString().slice(0, 8);
  const cause = failure ?? reason;
  const run = runId && (url ? `${url}/runs/${runId}` : runId);
  const line = [clock, cause ? `${msg}: ${cause}` : msg, run].filter(Boolean).join("  ");
  return err ? `${line}\n${err.stack ?? err.message}\n` : `${line}\n`;
}
