import { expect, test } from "vitest";
import { githubUrls } from "./urls.ts";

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
