import { resolve } from "node:path";
import { expect, test } from "vitest";
import { readSettings } from "./settings.ts";

const required = { DATABASE_URL: "postgres://localhost/proctor", REDIS_URL: "redis://localhost" };

test("the two URLs are enough, and a blank variable counts as unset", () => {
  expect(readSettings({ ...required, PROCTOR_DATA_DIR: " ", PROCTOR_LOG_LEVEL: "" })).toEqual({
    dataDir: resolve(".data"),
    allowUnsandboxed: false,
    logLevel: "info",
    logFormat: "json",
  });
});

test.each([
  ["1", true],
  ["True ", true],
  ["0", false],
  ["false", false],
])("PROCTOR_ALLOW_UNSANDBOXED=%j means %s", (value, allowUnsandboxed) => {
  expect(readSettings({ ...required, PROCTOR_ALLOW_UNSANDBOXED: value })).toMatchObject({
    allowUnsandboxed,
  });
});

test("every bad setting is named, and its value is not repeated", () => {
  const env = { DATABASE_URL: "mysql://user:secret@localhost", PROCTOR_ALLOW_UNSANDBOXED: "maybe" };
  expect(() => readSettings(env)).toThrow(
    new Error(
      "DATABASE_URL must look like postgresql://user@host/database. REDIS_URL is not set. " +
        "PROCTOR_ALLOW_UNSANDBOXED must be 1 or 0.",
    ),
  );
});
