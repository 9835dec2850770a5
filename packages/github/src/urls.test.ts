import { expect, test } from "vitest";
import { githubUrls, servesAnonymousReaders } from "./urls.ts";

test.each([
  ["", "https://github.com", "https://api.github.com"],
  [
    " https://GitHub.example.com/ ",
    "https://github.example.com",
    "https://github.example.com/api/v3",
  ],
  ["https://acme.ghe.com", "https://acme.ghe.com", "https://api.acme.ghe.com"],
])("the setting %j gives %s and its API", (PROCTOR_GITHUB_URL, web, api) => {
  expect(githubUrls({ PROCTOR_GITHUB_URL })).toEqual({ web, api });
});

test("an address with no scheme names its setting", () => {
  expect(() => githubUrls({ PROCTOR_GITHUB_API_URL: "api.example.com" })).toThrow(
    "PROCTOR_GITHUB_API_URL must look like",
  );
});

test("only github.com is taken to show its public repositories to anyone, unless a setting says so", () => {
  const enterprise = { PROCTOR_GITHUB_URL: "https://github.example.com" };
  const settings = [{}, enterprise, { ...enterprise, PROCTOR_GITHUB_ANONYMOUS: "1" }];
  expect(settings.map(servesAnonymousReaders)).toEqual([true, false, true]);
});
