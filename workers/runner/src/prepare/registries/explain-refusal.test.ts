import { expect, test } from "vitest";
import { explainRefusal } from "./explain-refusal.ts";

const SETTINGS = { ".npmrc": "@acme:registry=https://npm.example.com/\n" };
const explain = (log, registries = []) =>
  explainRefusal(
    { kind: "install-failed", message: "It failed.", details: [], advice: "", log },
    { registries, seen: [], directory: ".", files: { read: (name) => SETTINGS[name] } },
  );

test.each([
  [
    "npm",
    "npm error code E401\nnpm error 401 Unauthorized - GET https://npm.example.com/@acme%2fa",
  ],
  ["npm, which names none", "npm error code E401\nnpm error Incorrect or missing password."],
  ["pnpm", " ERR_PNPM_FETCH_401  GET https://npm.example.com/@acme%2Fa: Unauthorized - 401"],
  ["Yarn", "YN0041: @acme/a@npm:1.0.0: Invalid authentication (as an anonymous user)"],
  [
    "uv",
    "hint: An index URL (https://npm.example.com/simple) could not be queried due to a lack of valid authentication credentials (401 Unauthorized).",
  ],
  [
    "Poetry",
    "Source (acme): Authorization error accessing https://ci:secret@npm.example.com/simple/a/",
  ],
])("a 401 in the log of %s names the registry", (_, log) => {
  expect(explain(log)).toMatchObject({
    kind: "registry-refused",
    message: "The registry npm.example.com refused the install, for want of valid credentials.",
  });
});

test("a fork is told why it had none, and another failure is left as it is", () => {
  expect(explain("npm error code E401", "withheld").advice).toContain("A fork's run");
  expect(explain("added 401 packages\nnpm error code ELIFECYCLE").kind).toBe("install-failed");
});
