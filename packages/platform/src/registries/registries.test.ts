import { afterAll, beforeAll, expect, test } from "vitest";
import { approveRun } from "../runs/approve-run.ts";
import { GitHubScene } from "../testing/github-scene.ts";
import { readTables } from "../testing/tables.ts";
import { listRegistries } from "./list-registries.ts";
import { parseRegistry } from "./parse-registry.ts";
import { readRegistries } from "./read-registries.ts";
import { setRegistry } from "./set-registry.ts";

let scene;
beforeAll(async () => {
  scene = await GitHubScene.start();
});
afterAll(() => scene.stop());

const TYPED = { kind: "npm", url: "https://npm.example.com/", secret: "the-token" };
const basic = (pair) => `Basic ${btoa(pair)}`;

test.each([
  [
    { url: " NPM.example.com ", secret: " the-token\n" },
    { url: TYPED.url, authorization: "Bearer the-token" },
  ],
  [{ url: "//npm.example.com/team" }, { url: "https://npm.example.com/team/" }],
  [{ scopes: "Acme, @tools acme" }, { scopes: ["@acme", "@tools"] }],
  [{ username: "ci" }, { authorization: basic("ci:the-token") }],
  [{ kind: "python" }, { authorization: basic("__token__:the-token") }],
])("%j is read as %j", (typed, expected) => {
  expect(parseRegistry({ ...TYPED, ...typed })).toMatchObject(expected);
});

test.each([
  [{ url: "https://ci:secret@npm.example.com/" }, "address alone"],
  [{ url: "file:///etc" }, "web address"],
  [{ secret: "two\nlines" }, "no spaces"],
  [{ secret: " " }, "Give a token"],
  [{ scopes: "@a=b" }, "scopes"],
])("%j is refused", (typed, words) => {
  expect(() => parseRegistry({ ...TYPED, ...typed })).toThrow(words);
});

test("credentials are stored sealed, given to a branch's run, and withheld from a fork's", async () => {
  const { repository, owner } = await scene.installedTeam();
  const [admin, id] = [await scene.signIn(owner), await scene.idOf(repository)];
  await setRegistry(admin, id, { ...TYPED, secret: "an-older-token" });
  await setRegistry(admin, id, TYPED);
  const attempt = await scene.begin(repository);
  expect(await readRegistries(attempt)).toEqual([
    { kind: "npm", url: TYPED.url, scopes: [], authorization: "Bearer the-token" },
  ]);
  const shown = [
    await listRegistries(admin, id),
    await readTables(scene.services, attempt.organizationId),
  ];
  expect(JSON.stringify(shown)).not.toContain("the-token");

  const outsider = scene.user();
  await repository.grant(outsider, "read");
  const fork = await repository.fork(outsider);
  await fork.commit({ files: { "more.py": "" } });
  await repository.openPullRequest({ head: "main", from: fork, author: outsider });
  await scene.settle();
  await approveRun(admin, (await scene.runs(repository)).at(-1).id);
  expect(await readRegistries(await scene.begin(repository))).toBe("withheld");
});
