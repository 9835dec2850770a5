import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { readIfPresent } from "../../bin/bootstrap/paths.mjs";
import { digest } from "./statistics.ts";

export type Outcome<Value> = { value: Value; error?: never } | { value?: never; error: string };

export interface Entry<Value> {
  /** The file's path in the notebook, without `.json`. */
  name: string;
  /** Everything that the measurement rests on. A saved one is reused only while this is equal. */
  conditions: unknown;
  schema: z.ZodType<Value>;
  take: () => Promise<Value>;
}

/** Saves each measurement, or its failure, as it is taken, so that a later run can resume. */
export class Notebook {
  /** What was read back instead of measured, and when it was measured. */
  readonly reused: { name: string; takenAt: string }[] = [];
  readonly #folder: string;
  readonly #resume: boolean;

  constructor(folder: string, resume: boolean) {
    this.#folder = folder;
    this.#resume = resume;
  }

  async record<Value>({ name, conditions, schema, take }: Entry<Value>): Promise<Outcome<Value>> {
    const path = join(this.#folder, `${name}.json`);
    const key = digest(conditions);
    const saved = z
      .object({
        key: z.literal(key),
        takenAt: z.string(),
        outcome: z.union([z.object({ error: z.string() }), z.object({ value: schema })]),
      })
      .safeParse(this.#resume ? JSON.parse(readIfPresent(path) ?? "null") : null).data;
    if (saved) {
      this.reused.push({ name, takenAt: saved.takenAt });
      return saved.outcome as Outcome<Value>;
    }
    const started = performance.now();
    const outcome: Outcome<Value> = await take().then(
      (value) => ({ value }),
      (error: unknown) => ({ error: error instanceof Error ? error.message : String(error) }),
    );
    const took = Math.round((performance.now() - started) / 1000);
    console.error(`${name}: ${outcome.error === undefined ? "done" : "failed"} in ${took} s`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify({ key, takenAt: new Date().toISOString(), outcome }));
    return outcome;
  }
}
