import { verify } from "node:crypto";
import { z } from "zod";
import type { AppRecord } from "../state/records.ts";
import type { World } from "../state/world.ts";
import { Refusal } from "./refusal.ts";

const LONGEST_LIFE_SECONDS = 600;

const headerSchema = z.object({ alg: z.literal("RS256") });
const claimsSchema = z.object({ iss: z.coerce.string(), iat: z.int(), exp: z.int() });

export function verifyAppJwt(world: World, jwt: string): AppRecord {
  const [header = "", claims = "", signature = ""] = jwt.split(".");
  decode(headerSchema, header);
  const { iss, iat, exp } = decode(claimsSchema, claims);
  const app = world.apps.find(({ id, clientId }) => iss === String(id) || iss === clientId);
  const signed = Buffer.from(`${header}.${claims}`);
  if (!app || !verify("sha256", signed, app.publicKey, Buffer.from(signature, "base64url"))) {
    throw undecodable();
  }
  const now = Date.now() / 1000;
  if (iat > now + 1) throw new Refusal(401, "'Issued at' claim ('iat') is in the future");
  if (exp <= now) throw new Refusal(401, "'Expiration time' claim ('exp') is in the past");
  if (exp > now + LONGEST_LIFE_SECONDS + 1) {
    throw new Refusal(401, "'Expiration time' claim ('exp') is too far in the future");
  }
  return app;
}

function decode<Part>(schema: z.ZodType<Part>, part: string): Part {
  try {
    return schema.parse(JSON.parse(Buffer.from(part, "base64url").toString()));
  } catch {
    throw undecodable();
  }
}

function undecodable(): Refusal {
  return new Refusal(401, "A JSON web token could not be decoded");
}
