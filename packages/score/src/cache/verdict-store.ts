import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { mutantStatus } from "@proctor/core";
import { z } from "zod";

const entrySchema = z.object({
  id: z.string(),
  status: mutantStatus,
  reason: z.string().optional(),
  /** The key of the test that caught the fault. */
  killer: z.string().optional(),
  /** A digest of the whole project when the verdict was last known to hold. */
  project: z.string(),
  /** A digest of just what it rests on. Absent when that is the whole project. */
  inputs: z.string().optional(),
});

const recordSchema = z.looseObject({ suite: z.string() });

export type StoredVerdict = z.infer<typeof entrySchema>;

/** Verdicts as JSON lines under `.proctor/`, added as they come so that a killed run loses few. */
export class VerdictStore {
  readonly entries = new Map<string, StoredVerdict>();
  /** What is known of each slow suite's tests, by a name for the suite. */
  readonly records = new Map<string, object>();
  /** It is read in other checkouts, where files have other times. */
  readonly isPortable: boolean;
  readonly #file: string;
  #lines = 0;

  constructor(root: string, portableFile?: string) {
    this.isPortable = portableFile !== undefined;
    this.#file = resolve(root, portableFile ?? ".proctor/verdicts-1.jsonl");
    const text = existsSync(this.#file) ? readFileSync(this.#file, "utf8") : "";
    for (const line of text.split("\n").filter(Boolean)) {
      const entry = parseLine(line);
      if (entry && "suite" in entry) this.records.set(entry.suite, entry);
      else if (entry) this.entries.set(entry.id, entry);
      this.#lines += 1;
    }
  }

  add(entries: readonly StoredVerdict[]): void {
    for (const entry of entries) this.entries.set(entry.id, entry);
    this.#append(entries);
  }

  addRecord(suite: string, record: object): void {
    const line = { suite, ...record };
    this.records.set(suite, line);
    this.#append([line]);
  }

  #append(lines: readonly object[]): void {
    this.#lines += lines.length;
    // The first line end closes a line that a killed run left open.
    if (lines.length > 0) this.#write(() => appendFileSync(this.#file, `\n${toLines(lines)}`));
  }

  /** Drops verdicts that were replaced, and those of faults that are not wanted. */
  tidy(isWanted: (id: string) => boolean, keepsRecords: boolean): void {
    const kept = [
      ...[...this.entries.values()].filter(({ id }) => isWanted(id)),
      ...(keepsRecords ? this.records.values() : []),
    ];
    if (kept.length === this.#lines) return;
    const draft = `${this.#file}.${process.pid}`;
    this.#write(() => {
      writeFileSync(draft, toLines(kept));
      renameSync(draft, this.#file);
    });
  }

  #write(action: () => void): void {
    try {
      mkdirSync(dirname(this.#file), { recursive: true });
      if (!this.isPortable) writeFileSync(join(dirname(this.#file), ".gitignore"), "*\n");
      action();
    } catch {
      // A folder that cannot be written can still be scored.
    }
  }
}

function toLines(entries: readonly object[]): string {
  return entries.map((entry) => JSON.stringify(entry)).join("\n");
}

function parseLine(line: string): StoredVerdict | { suite: string } | undefined {
  try {
    return (line.startsWith('{"suite"') ? recordSchema : entrySchema).parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
