import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { hintSchema } from "./hint.ts";
import { readWebhook } from "./read-webhook.ts";

const published = createRequire(import.meta.url)("@octokit/webhooks-examples");

test("every payload that Octokit publishes is read or ignored, and none is refused", () => {
  const used = new Set<string>();
  for (const { name, examples } of published) {
    for (const example of examples) {
      const hint = readWebhook(name, JSON.stringify(example))?.hint;
      if (hint) used.add(`${name}: ${hintSchema.parse(hint).kind}`);
    }
  }
  expect([...used].sort()).toEqual([
    "check_run: button",
    "check_suite: button",
    "github_app_authorization: authorization",
    "installation: installation",
    "installation_repositories: installation",
    "merge_group: branch",
    "pull_request: pull-request",
    "pull_request_review: pull-request",
    "push: branch",
    "release: release",
    "repository: installation",
  ]);
});

test("a tag is ignored, and a body that GitHub would not send is refused", () => {
  const push = { repository: { id: 1 }, installation: { id: 2 } };
  expect(readWebhook("push", JSON.stringify({ ...push, ref: "refs/tags/v1" }))).toBeNull();
  expect(readWebhook("constructor", "{}")).toBeNull();
  expect(() => readWebhook("push", JSON.stringify(push))).toThrow(/ref/);
  expect(() => readWebhook("push", "payload=%7B")).toThrow(SyntaxError);
});
