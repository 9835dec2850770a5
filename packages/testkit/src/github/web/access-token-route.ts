import { createHash } from "node:crypto";
import { z } from "zod";
import { basicCredentials } from "../http/identify.ts";
import { type Call, readForm, readJson, route } from "../http/route.ts";
import type { AppRecord } from "../state/records.ts";
import { issueUserTokens } from "../state/user-tokens.ts";
import type { World } from "../state/world.ts";

type Fields = Record<string, string>;

const ERRORS = {
  incorrect_client_credentials: "The client_id and/or client_secret passed are incorrect.",
  bad_verification_code: "The code passed is incorrect or expired.",
  redirect_uri_mismatch: "The redirect_uri MUST match the registered callback URL.",
  invalid_grant: "The code_verifier does not match the code_challenge.",
  bad_refresh_token: "The refresh token passed is incorrect or expired.",
};

/** Errors too are answered with 200, and in JSON only for a client that asks for it. */
export const accessTokenRoute = route("POST", "/login/oauth/access_token", async (call) => {
  const answer = exchange(call, await readFields(call));
  if (call.request.headers.get("accept")?.includes("json")) return Response.json(answer);
  const form = new URLSearchParams();
  for (const [name, value] of Object.entries(answer)) form.set(name, String(value));
  return new Response(form);
});

async function readFields(call: Call): Promise<Fields> {
  const body = call.request.headers.get("content-type")?.includes("json")
    ? await readJson(call, z.record(z.string(), z.coerce.string()))
    : Object.fromEntries(await readForm(call));
  return { ...Object.fromEntries(call.query), ...body };
}

function exchange({ world, request }: Call, fields: Fields) {
  const basic = basicCredentials(request);
  const id = basic?.username ?? fields.client_id;
  const secret = basic?.password ?? fields.client_secret;
  const app = world.apps.find((each) => each.clientId === id && each.clientSecret === secret);
  if (!app) return failure("incorrect_client_credentials");
  const redeem = fields.grant_type === "refresh_token" ? redeemRefreshToken : redeemCode;
  return redeem(world, app, fields);
}

function redeemCode(world: World, app: AppRecord, fields: Fields) {
  const { code = "", code_verifier: verifier = "", redirect_uri: redirectUri } = fields;
  const issued = world.authorizationCodes.get(code);
  if (issued?.app !== app) return failure("bad_verification_code");
  world.authorizationCodes.delete(code);
  if (redirectUri !== undefined && redirectUri !== issued.redirectUri) {
    return failure("redirect_uri_mismatch");
  }
  const proof = createHash("sha256").update(verifier).digest("base64url");
  if (issued.challenge !== null && issued.challenge !== proof) return failure("invalid_grant");
  return issueUserTokens(world, app, issued.user);
}

function redeemRefreshToken(world: World, app: AppRecord, fields: Fields) {
  const grant = [...world.userGrants].find((each) => each.refreshToken === fields.refresh_token);
  if (grant?.app !== app) return failure("bad_refresh_token");
  world.userGrants.delete(grant);
  return issueUserTokens(world, app, grant.user);
}

function failure(error: keyof typeof ERRORS) {
  return { error, error_description: ERRORS[error] };
}
