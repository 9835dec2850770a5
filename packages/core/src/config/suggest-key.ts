import { distance } from "fastest-levenshtein";
import type { z } from "zod";
import { configJsonSchema } from "./config-json-schema.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** What other tools call the same things. */
const ALSO_KNOWN_AS = new Map(
  Object.entries({
    environment: "env",
    ignore: "exclude",
    include: "paths",
    minscore: "threshold",
    mutate: "paths",
    packages: "projects",
    pg: "postgres",
    timeout: "testTimeout",
    valkey: "redis",
    workspaces: "projects",
  }),
);

/** Says what was meant by a key that does not belong under `parent`. */
export function suggestKey(parent: readonly PropertyKey[], typed: string): string {
  const root = configJsonSchema();
  const here = keysOf(parent.reduce((schema, key) => childOf(schema, String(key)), root));
  const elsewhere = Object.keys(root.properties ?? {}).flatMap((section) => [
    section,
    ...keysOf(childOf(root, section)).map((key) => `${section}.${key}`),
  ]);
  const meant = nearest(typed, here) ?? nearest(typed, elsewhere);
  if (meant === undefined) return `The keys here are ${here.join(", ")}.`;
  const isAtTop = !meant.includes(".") && !here.includes(meant);
  return `Did you mean ${meant}${isAtTop ? ", at the top level" : ""}?`;
}

/** The option whose last part is most like `typed`, if any is near enough. */
export function nearest(typed: string, options: readonly string[]): string | undefined {
  const plain = (key: string): string => key.toLowerCase().replace(/[-_ ]/g, "");
  const word = plain(ALSO_KNOWN_AS.get(plain(typed)) ?? typed.slice(0, 200));
  const [best] = options
    .map((option) => ({ option, edits: distance(word, plain(option.replace(/^(?:\w+\.)+/, ""))) }))
    .sort((a, b) => a.edits - b.edits);
  return best && best.edits <= Math.max(2, word.length / 3) ? best.option : undefined;
}

function tableIn(schema: JsonSchema): JsonSchema {
  return (schema.anyOf?.find((each) => each.properties) as JsonSchema | undefined) ?? schema;
}

function keysOf(schema: JsonSchema): string[] {
  return Object.keys(tableIn(schema).properties ?? {});
}

function childOf(schema: JsonSchema, key: string): JsonSchema {
  const { properties, additionalProperties } = tableIn(schema);
  return Object(properties?.[key] ?? additionalProperties) as JsonSchema;
}
