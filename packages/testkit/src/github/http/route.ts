import { z } from "zod";
import type { World } from "../state/world.ts";
import type { Send } from "../webhooks/outbox.ts";
import { Refusal } from "./refusal.ts";

export interface Call {
  world: World;
  send: Send;
  request: Request;
  query: URLSearchParams;
  param: (name: string) => string;
}

export interface Route {
  method: string;
  path: string;
  answer: (call: Call) => Response | Promise<Response>;
}

export function route(method: string, path: string, answer: Route["answer"]): Route {
  return { method, path, answer };
}

export async function readJson<Body>({ request }: Call, schema: z.ZodType<Body>): Promise<Body> {
  const text = await request.text();
  return validate(schema, text === "" ? {} : parseJson(text));
}

export async function readForm({ request }: Call): Promise<URLSearchParams> {
  return new URLSearchParams(await request.text());
}

export function validate<Valid>(schema: z.ZodType<Valid>, value: unknown): Valid {
  const result = schema.safeParse(value);
  if (!result.success) throw new Refusal(422, `Invalid request.\n${z.prettifyError(result.error)}`);
  return result.data;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(400, "Problems parsing JSON");
  }
}
