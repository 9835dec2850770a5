import { emptyQueue, startTestServices } from "@proctor/platform/testing";
import { encode } from "next-auth/jwt";
import { NextRequest } from "next/server";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { PEER_HEADER } from "./client-address.ts";
import { limitRequest } from "./limit-request.ts";

const COOKIE = "session";
const secret = (process.env.AUTH_SECRET = crypto.randomUUID());

let services;
beforeAll(async () => {
  services = await startTestServices();
});
beforeEach(emptyQueue);
afterAll(() => services.stop());

const sessionOf = (sub) => encode({ token: { sub }, secret, salt: COOKIE });

function ask(line, { session = "", peer = "192.0.2.1" } = {}) {
  const [method, path] = line.split(" ");
  const headers = { cookie: `${COOKIE}=${session}`, [PEER_HEADER]: peer };
  return limitRequest(
    new NextRequest(`http://proctor.invalid${path}`, { method, headers }),
    COOKIE,
  );
}

async function allowedOf(times, line, client) {
  const answers = await Promise.all(Array.from({ length: times }, () => ask(line, client)));
  return answers.filter((answer) => answer === null).length;
}

test("a user has one count, at any address and in any session, and others keep theirs", async () => {
  expect(await allowedOf(301, "POST /", { session: await sessionOf("ann") })).toBe(300);
  const refusal = await ask("POST /", { session: await sessionOf("ann"), peer: "192.0.2.2" });
  expect(refusal.status).toBe(429);
  expect(await refusal.text()).toContain(`in ${refusal.headers.get("Retry-After")} second`);
  expect(await ask("GET /", { session: await sessionOf("ann") })).toBeNull();
  expect(await ask("POST /", { session: await sessionOf("bob") })).toBeNull();
  expect(await ask("POST /")).toBeNull();
});

test("a visitor is counted by address, whatever their cookie holds, but a probe never is", async () => {
  expect(await allowedOf(3001, "GET /share/token")).toBe(3000);
  expect(await ask("GET /", { session: "made-up" })).toMatchObject({ status: 429 });
  expect(await ask("GET /", { peer: "192.0.2.2" })).toBeNull();
  expect(await ask("GET /api/health")).toBeNull();
});

test("every way of signing in counts against the address, even with a session", async () => {
  expect(await allowedOf(61, "POST /sign-in")).toBe(60);
  const session = await sessionOf("ann");
  for (const path of ["/sign-in?secret=x", "/api/%6Cocal-sign-in", "/api/auth/callback/github"]) {
    expect(await ask(`GET ${path}`, { session }), path).toMatchObject({ status: 429 });
  }
  expect(await ask("GET /sign-in")).toBeNull();
});
