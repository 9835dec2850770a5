import { createRequire } from "node:module";

export type Payload = Record<string, unknown>;

interface Definition {
  name: string;
  examples: Payload[];
}

const require = createRequire(import.meta.url);

/** Whether these are present depends on the delivery, so an example's own must not show through. */
const SITUATIONAL = { organization: undefined, enterprise: undefined, changes: undefined };

/** Octokit's example of the event, with `facts` laid over it. */
export function publishedPayload(event: string, facts: Payload): Payload {
  const definitions: Definition[] = require("@octokit/webhooks-examples");
  const examples = definitions.find(({ name }) => name === event)?.examples ?? [];
  const example = examples.find(({ action }) => action === facts.action) ?? examples[0];
  if (!example) throw new Error(`Octokit publishes no example of the ${event} event.`);
  return overlay({ ...example, ...SITUATIONAL }, facts);
}

function overlay(example: Payload, facts: Payload): Payload {
  const result = { ...example };
  for (const [key, fact] of Object.entries(facts)) {
    const beneath = example[key];
    result[key] = isObject(fact) && isObject(beneath) ? overlay(beneath, fact) : fact;
  }
  return result;
}

function isObject(value: unknown): value is Payload {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
