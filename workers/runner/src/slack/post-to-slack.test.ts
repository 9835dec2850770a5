import { destinationOf } from "@proctor/core";
import { startSlack } from "@proctor/testkit";
import { expect, test } from "vitest";
import { postToSlack } from "./post-to-slack.ts";

test("a server that is not public gets nothing, unless the operator lists it", async () => {
  await using slack = await startSlack();
  const post = (url, exempt) => postToSlack(url, { text: "Hello" }, exempt);
  expect(await post(slack.url, [])).toEqual({ problem: expect.stringContaining("not https") });
  expect(await post(slack.url.replace("http:", "https:"), [])).toEqual({
    problem: expect.stringContaining("not a public web server"),
  });
  expect(slack.received).toEqual([]);
  expect(await post(slack.url, [destinationOf(slack.url)])).toBeNull();
  expect(slack.received).toEqual(['{"text":"Hello"}']);
});

test("an outage or a rate limit is worth another try, and a refusal or a redirect is not", async () => {
  await using slack = await startSlack();
  const waitAfter = async (status, headers) => {
    slack.answers.push({ status, headers });
    const failed = await postToSlack(slack.url, {}, [destinationOf(slack.url)]);
    expect(failed.problem).not.toContain("secret-path");
    return failed.retryAfterSeconds;
  };
  expect(await waitAfter(500)).toBe(0);
  expect(await waitAfter(429, { "retry-after": "30" })).toBe(30);
  expect(await waitAfter(404)).toBeUndefined();
  expect(await waitAfter(307, { location: slack.url })).toBeUndefined();
  expect(slack.received).toHaveLength(4);
});
