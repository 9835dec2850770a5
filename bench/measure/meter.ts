import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, open, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { TOOLS_ENV } from "../../bin/bootstrap/paths.mjs";

export const PYTHON = join(TOOLS_ENV, "bin", "python");
const METER = join(import.meta.dirname, "meter.py");
const QUOTED_LINES = 12;

export const usageSchema = z.object({
  wallSeconds: z.number(),
  cpuSeconds: z.number(),
  peakBytes: z.number(),
});
const readingSchema = usageSchema.extend({
  exitCode: z.int(),
  stopped: z.enum(["time", "memory", "request"]).nullable(),
});

export type Usage = z.infer<typeof usageSchema>;
export type Reading = z.infer<typeof readingSchema> & { stdout: string; stderr: string };

export interface Launch {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  limitSeconds: number;
}

/** Runs a command, and ends whatever it leaves behind. */
export async function meter(argv: string[], { cwd, env, limitSeconds }: Launch): Promise<Reading> {
  const folder = await mkdtemp(join(tmpdir(), "meter-"));
  const read = (name: string): Promise<string> => readFile(join(folder, name), "utf8");
  try {
    // Files, unlike pipes, never make a talkative command wait for its reader.
    await using out = await open(join(folder, "out"), "w");
    await using err = await open(join(folder, "err"), "w");
    const args = ["-I", METER, join(folder, "reading"), String(limitSeconds), ...argv];
    const child = spawn(PYTHON, args, { cwd, env, stdio: ["ignore", out.fd, err.fd] });
    await once(child, "exit");
    const [stdout, stderr] = [await read("out"), await read("err")];
    if (child.exitCode !== 0) throw new Error(`Could not run ${argv[0]}:\n${lastLines(stderr)}`);
    return { ...readingSchema.parse(JSON.parse(await read("reading"))), stdout, stderr };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** As `meter`, but throws with the command's last words unless it ends in an accepted way. */
export async function meterToEnd(argv: string[], launch: Launch, accepted = [0]): Promise<Reading> {
  const reading = await meter(argv, launch);
  if (!reading.stopped && accepted.includes(reading.exitCode)) return reading;
  const how = {
    time: `was stopped after ${launch.limitSeconds} s`,
    memory: "was stopped for taking half the machine's memory",
    request: "was interrupted",
    itself: `exited with ${reading.exitCode}`,
  }[reading.stopped ?? "itself"];
  throw new Error(`${argv.join(" ")} ${how}:\n${lastWords(reading)}`);
}

export function lastWords({ stdout, stderr }: Reading): string {
  return `${lastLines(stdout)}\n${lastLines(stderr)}`.trim();
}

function lastLines(text: string): string {
  const lines = stripVTControlCharacters(text).split(/[\r\n]+/);
  return lines
    .filter((line) => line.trim())
    .slice(-QUOTED_LINES)
    .map((line) => line.slice(0, 200))
    .join("\n");
}

/** The usage of commands that ran one after another. */
export function totalUsage(usages: Usage[]): Usage {
  return {
    wallSeconds: usages.reduce((sum, usage) => sum + usage.wallSeconds, 0),
    cpuSeconds: usages.reduce((sum, usage) => sum + usage.cpuSeconds, 0),
    peakBytes: Math.max(...usages.map((usage) => usage.peakBytes)),
  };
}
