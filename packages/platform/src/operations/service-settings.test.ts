import { randomBytes } from "node:crypto";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { readSettings } from "./service-settings.ts";

const random = () => randomBytes(32).toString("hex");
const servers = { DATABASE_URL: "postgres://localhost/proctor", REDIS_URL: "redis://localhost" };
const production = {
  PROCTOR_ENV: "production",
  DATABASE_URL: `postgresql://proctor:${random()}@postgres/proctor`,
  REDIS_URL: `redis://:${random()}@valkey`,
  PROCTOR_URL: "https://proctor.example",
  PROCTOR_ENCRYPTION_KEY: random(),
  AUTH_SECRET: random(),
};

function problems(service, env) {
  try {
    readSettings(service, env);
    return "";
  } catch (error) {
    return error.message;
  }
}

test("the two URLs are enough for a worker, and a blank variable counts as unset", () => {
  const env = { ...servers, PROCTOR_DATA_DIR: " ", PROCTOR_LOG_LEVEL: "", SENTRY_DSN: "" };
  expect(readSettings("worker", env)).toEqual({
    dataDir: resolve(".data"),
    allowUnsandboxed: false,
    logLevel: "info",
    logFormat: "json",
  });
});

test("the web app also needs its address and its keys", () => {
  expect(problems("web", servers)).toBe(
    "PROCTOR_URL is not set. PROCTOR_ENCRYPTION_KEY is not set. AUTH_SECRET is not set.",
  );
});

test.each([
  ["1", true],
  ["True ", true],
  ["0", false],
  ["false", false],
])("PROCTOR_ALLOW_UNSANDBOXED=%j means %s", (value, allowUnsandboxed) => {
  const env = { ...servers, PROCTOR_ALLOW_UNSANDBOXED: value };
  expect(readSettings("worker", env)).toMatchObject({ allowUnsandboxed });
});

test("spacing, letter case and a last slash change nothing", () => {
  const typed = { PROCTOR_URL: " HTTPS://Proctor.Example/\r", PROCTOR_LOG_FORMAT: "JSON " };
  expect(readSettings("web", { ...production, ...typed })).toEqual(readSettings("web", production));
});

test("every bad setting is named, and its value is not repeated", () => {
  const env = { DATABASE_URL: "mysql://user:secret@localhost", PROCTOR_ALLOW_UNSANDBOXED: "maybe" };
  expect(problems("worker", env)).toBe(
    "DATABASE_URL must look like postgresql://user@host/database. REDIS_URL is not set. " +
      "PROCTOR_ALLOW_UNSANDBOXED must be 1 or 0.",
  );
});

test.each([
  ["PROCTOR_ENV", "prd"],
  ["PROCTOR_URL", "https://proctor.example/app"],
  ["PROCTOR_GITHUB_URL", "ghe.internal"],
  ["PROCTOR_MONITOR_PORT", "94a64"],
  ["PROCTOR_MONITOR_PORT", "70000"],
  ["PROCTOR_TRUSTED_PROXIES", "true"],
  ["PROCTOR_MONITOR_HOST", "everywhere"],
  ["PROCTOR_SETUP_SECRET", "too-short"],
  ["SENTRY_DSN", "https://errors.example/7"],
  ["STRIPE_SECRET_KEY", "sk_test_withnothingelse"],
])("%s=%s is refused", (name, value) => {
  const message = problems("worker", { ...servers, [name]: value });
  expect(message).toContain(name.startsWith("STRIPE") ? "STRIPE_" : name);
  expect(message).not.toContain(value);
});

describe.each(["web", "worker"])("in production, %s", (service) => {
  test("starts with random secrets, on https or localhost", () => {
    expect(problems(service, production)).toBe("");
    expect(problems(service, { ...production, PROCTOR_URL: "http://localhost:3000" })).toBe("");
  });

  test.each([
    ["PROCTOR_LOCAL_SECRET", random()],
    ["PROCTOR_URL", "http://proctor.example"],
    ["PROCTOR_GITHUB_URL", "http://github.example"],
    ["PROCTOR_ENCRYPTION_KEY", `CHANGE-ME-${random()}`],
    ["PROCTOR_ENCRYPTION_KEY", "ab".repeat(32)],
    ["AUTH_SECRET", "7f3a9c1e"],
    ["PROCTOR_SETUP_SECRET", "replace_with_something_long_and_random"],
    ["DATABASE_URL", "postgresql://postgres:postgres@postgres/proctor"],
    ["DATABASE_URL", "postgresql://proctor:change-me-0123456789@postgres/proctor"],
    ["REDIS_URL", "redis://valkey:6379"],
  ])("refuses this %s, which would do elsewhere (%#)", (name, value) => {
    const env = { ...production, PROCTOR_ENV: " Production", [name]: value };
    expect(problems(service, env)).toMatch(new RegExp(`^${name} must`));
    expect(problems(service, env)).not.toContain(value);
    expect(problems(service, { ...env, PROCTOR_ENV: "", NODE_ENV: "production" })).toBe("");
  });

  test("refuses a placeholder for Stripe's signing secret, and Stripe over plain http", () => {
    const stripe = {
      STRIPE_SECRET_KEY: "sk_live_1",
      STRIPE_WEBHOOK_SECRET: "whsec_changeme",
      STRIPE_API_URL: "http://stripe.example",
    };
    expect(problems(service, { ...production, ...stripe })).toMatch(
      /^STRIPE_WEBHOOK_SECRET must.* STRIPE_API_URL must/,
    );
  });

  test("refuses a missing key", () => {
    const env = { ...production, PROCTOR_ENCRYPTION_KEY: " " };
    expect(problems(service, env)).toBe("PROCTOR_ENCRYPTION_KEY is not set.");
  });
});
