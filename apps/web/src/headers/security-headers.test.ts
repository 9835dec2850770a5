import { expect, test } from "vitest";
import { securityHeaders } from "./security-headers.ts";

const policy = (env) => securityHeaders(env)["Content-Security-Policy"];
const formTargets = (env) => /form-action ([^;]*)/.exec(policy(env))[1].split(" ");

test("browsers are held to https only where the service is reached by it", () => {
  const strict = (url) => securityHeaders({ PROCTOR_URL: url })["Strict-Transport-Security"];
  expect(strict(" HTTPS://proctor.example/ ")).toBe("max-age=31536000");
  expect(strict("http://localhost:3000")).toBeUndefined();
  expect(strict(undefined)).toBeUndefined();
});

test("a form may lead to Stripe only where billing is on", () => {
  const STRIPE_API_URL = "http://127.0.0.1:4242/v1";
  const always = ["'self'", "https://github.com"];
  const stripe = ["https://checkout.stripe.com", "https://billing.stripe.com"];
  expect(formTargets({ STRIPE_API_URL, STRIPE_SECRET_KEY: " " })).toEqual(always);
  expect(formTargets({ STRIPE_SECRET_KEY: "key" })).toEqual([...always, ...stripe]);
  expect(formTargets({ STRIPE_API_URL, STRIPE_SECRET_KEY: "key" })).toContain(
    "http://127.0.0.1:4242",
  );
});

test("each page gets a nonce of its own", () => {
  expect(policy({})).not.toBe(policy({}));
});
