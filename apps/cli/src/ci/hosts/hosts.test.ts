import { expect, test } from "vitest";
import { CHATS } from "../chat.ts";
import { asLogText } from "../publish.ts";
import { findJob } from "./hosts.ts";

const GITLAB = {
  GITLAB_CI: "true",
  CI_API_V4_URL: "https://gitlab.example/api/v4",
  CI_MERGE_REQUEST_PROJECT_ID: "7",
  CI_MERGE_REQUEST_IID: "3",
  CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
};
const AZURE = {
  TF_BUILD: "True",
  SYSTEM_COLLECTIONURI: "https://azure.example/team/",
  SYSTEM_TEAMPROJECTID: "p1",
  BUILD_REPOSITORY_ID: "r1",
  BUILD_REPOSITORY_PROVIDER: "TfsGit",
  SYSTEM_PULLREQUEST_PULLREQUESTID: "3",
  SYSTEM_PULLREQUEST_TARGETBRANCH: "refs/heads/main",
};
const AZURE_WITH_GITHUB = {
  ...AZURE,
  BUILD_REPOSITORY_PROVIDER: "GitHub",
  BUILD_REPOSITORY_URI: "https://github.com/team/shop",
  SYSTEM_PULLREQUEST_PULLREQUESTNUMBER: "5",
  SYSTEM_PULLREQUEST_TARGETBRANCH: "main",
};
const jenkins = (url) => ({
  JENKINS_URL: "https://ci.example",
  CHANGE_TARGET: "main",
  CHANGE_URL: url,
});
const THREADS = "https://azure.example/team/p1/_apis/git/repositories/r1/pullRequests/3/threads";

test.each([
  [GITLAB, "https://gitlab.example/api/v4/projects/7/merge_requests/3/notes"],
  [AZURE, `${THREADS}?api-version=6.0`],
  [AZURE_WITH_GITHUB, "https://api.github.com/repos/team/shop/issues/5/comments"],
  [
    jenkins("https://git.example/team/shop/pull/5"),
    "https://git.example/api/v3/repos/team/shop/issues/5/comments",
  ],
  [
    jenkins("https://gitlab.example/a/b/shop/-/merge_requests/3"),
    "https://gitlab.example/api/v4/projects/a%2Fb%2Fshop/merge_requests/3/notes",
  ],
  [jenkins("https://azure.example/team/p1/_git/r1/pullrequest/3"), `${THREADS}?api-version=6.0`],
  [jenkins("https://bucket.example/team/shop/pull-requests/3"), undefined],
])("the job of %j has its base, and comments at %s", (env, url) => {
  const { base, thread } = findJob(env, "token");
  expect([base, thread?.create("Hello").url]).toEqual([{ branch: "main" }, url]);
  expect(findJob(env, undefined).thread).toBeUndefined();
});

test("a GitLab note is edited in place, and holds no quick action", () => {
  const { thread } = findJob(GITLAB, "token");
  const [note] = thread.list.read([{ id: 9, author: { id: 4 }, body: "Old", system: false }]);
  expect(note.author).toBe(thread.self.read({ id: 4, username: "project_7_bot" }));
  expect(thread.edit(note, "```\n/merge\n```")).toEqual({
    method: "PUT",
    url: "https://gitlab.example/api/v4/projects/7/merge_requests/3/notes/9",
    json: { body: "```\n /merge\n```" },
  });
});

test("an Azure comment is found in its thread, past one that was deleted", () => {
  const { thread } = findJob(AZURE, "token");
  const comments = [
    { id: 1, author: { id: "other" }, isDeleted: true },
    { id: 2, author: { id: "me" }, content: "Old" },
  ];
  const [, own] = thread.list.read({ count: 1, value: [{ id: 8, comments }] });
  expect(own.author).toBe(thread.self.read({ authenticatedUser: { id: "me" } }));
  expect(thread.edit(own, "New")).toEqual({
    method: "PATCH",
    url: `${THREADS}/8/comments/2?api-version=6.0`,
    json: { content: "New" },
  });
});

test("a project's text gives no order through the log", () => {
  expect(asLogText("  ::stop-commands::x\na ##vso[task.complete] ##[error] A::b")).toBe(
    "  : :stop-commands::x\na ## vso[task.complete] ## [error] A::b",
  );
});

test("a chat gets the headline and a link to the job", () => {
  const news = { text: "Failed policy.", url: "https://ci.example/?a=1&b=2" };
  const [slack, teams] = Object.values(CHATS).map((callOf) => callOf("", news).json);
  expect(slack).toEqual({ text: "Failed policy.\nhttps://ci.example/?a=1&amp;b=2" });
  expect(teams.attachments[0].content).toMatchObject({
    body: [{ text: news.text }],
    actions: [{ url: news.url }],
  });
});
