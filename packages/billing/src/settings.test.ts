import { expect, test } from "vitest";
import { billingSettingsProblems } from "./settings.ts";

const GOOD = { STRIPE_SECRET_KEY: "sk_test_abc", STRIPE_WEBHOOK_SECRET: "whsec_abc" };

test.each([
  {},
  { STRIPE_SECRET_KEY: " ", STRIPE_WEBHOOK_SECRET: "" },
  GOOD,
  { STRIPE_SECRET_KEY: " rk_live_abc\r\n", STRIPE_WEBHOOK_SECRET: "whsec_abc\n" },
  { ...GOOD, STRIPE_API_URL: "http://127.0.0.1:4000/" },
])("%j has no problem", (env) => {
  expect(billingSettingsProblems(env)).toEqual([]);
});

test.each([
  ["STRIPE_SECRET_KEY", "pk_test_abc"],
  ["STRIPE_SECRET_KEY", ""],
  ["STRIPE_WEBHOOK_SECRET", ""],
  ["STRIPE_WEBHOOK_SECRET", "sk_test_abc"],
  ["STRIPE_API_URL", "api.stripe.com"],
  ["STRIPE_API_URL", "https://api.stripe.com/v1"],
])("%s=%j is named, and no secret repeated", (name, value) => {
  const problems = billingSettingsProblems({ ...GOOD, [name]: value });
  expect(problems).toEqual([expect.stringContaining(name)]);
  expect(problems[0]).not.toContain("abc");
});
