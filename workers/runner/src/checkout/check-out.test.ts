import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { RUN_LIMITS } from "../execute/limits.ts";
import { checkOut } from "./check-out.ts";
import { commitsOffBranch } from "./fetch-revision.ts";
import {
  commit,
  failureOf,
  git,
  repository,
  temporaryFolder,
  writeFiles,
} from "./fixtures/repositories.ts";
import { openGit } from "./git.ts";

afterEach(() => void vi.unstubAllEnvs());

async function check(revision, limits = RUN_LIMITS.checkout) {
  const folder = temporaryFolder();
  const found = await checkOut(revision, folder, { limits, signal: new AbortController().signal });
  return { ...found, folder, read: (path) => readFileSync(join(folder, path), "utf8") };
}

function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

async function serve(handler) {
  vi.stubEnv("no_proxy", "127.0.0.1");
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

/** Git's plain-file protocol, behind a password. */
function serveWithPassword(source) {
  git(source, "update-server-info");
  return serve((request, response) => {
    const path = join(source, ".git", request.url.split("?")[0]);
    if (request.headers.authorization !== `Basic ${btoa("me:t0ken")}`) {
      response.writeHead(401, { "www-authenticate": "Basic" }).end();
    } else if (existsSync(path)) response.end(readFileSync(path));
    else response.writeHead(404).end();
  });
}

test("takes the newest commit of the current branch, with history and tags, and nothing uncommitted", async () => {
  const source = repository({ "a.txt": "one" });
  git(source, "tag", "v1.0");
  const sha = commit(source, { "a.txt": "two" }, "Second é\n\nBody");
  writeFiles(source, { "a.txt": "uncommitted" });

  const result = await check({ source });
  expect(result).toMatchObject({ sha, branch: "trunk", subject: "Second é", depth: 2 });
  expect(result.committedAt).toEqual(new Date(git(source, "log", "-1", "--format=%cI")));
  expect(result.read("a.txt")).toBe("two");
  expect(git(result.folder, "describe", "--tags", "--dirty")).toMatch(/^v1\.0-1-g\w+$/);
});

test("counts a backport's own commits, and none for an old commit of the branch", async () => {
  const source = repository({ "a.txt": "one" });
  const first = git(source, "rev-parse", "HEAD");
  git(source, "checkout", "-b", "1.x");
  commit(source, { "a.txt": "backport" });
  const backport = commit(source, { "a.txt": "another" });
  git(source, "checkout", "trunk");
  commit(source, { "a.txt": "two" });

  const options = { limits: RUN_LIMITS.checkout, signal: new AbortController().signal };
  for (const [sha, own] of [
    [first, 0],
    [backport, 2],
  ]) {
    await using copy = openGit(
      (await check({ source, branch: "trunk", commit: sha })).folder,
      options,
    );
    expect(await commitsOffBranch(copy)).toBe(own);
  }
});

test("takes a named branch, an older commit, and a commit from another branch", async () => {
  const source = repository({ "a.txt": "one" });
  const first = git(source, "rev-parse", "HEAD");
  git(source, "checkout", "-b", "feature/x");
  const feature = commit(source, { "a.txt": "feature" });
  git(source, "checkout", "trunk");
  commit(source, { "a.txt": "two" });

  expect(await check({ source, branch: "feature/x" })).toMatchObject({
    sha: feature,
    branch: "feature/x",
  });
  expect(await check({ source, commit: first })).toMatchObject({ sha: first, depth: 1 });
  expect((await check({ source, commit: feature })).read("a.txt")).toBe("feature");
});

test("takes a detached HEAD, a shallow clone, and a server whose HEAD names no branch", async () => {
  const source = repository({ "a.txt": "one" });
  const sha = commit(source, { "a.txt": "two" });
  const [shallow, bare] = [temporaryFolder(), temporaryFolder()];
  git(shallow, "clone", "--depth=1", `file://${source}`, ".");
  git(bare, "init", "--bare", "--initial-branch=never-pushed");
  git(source, "push", bare, "trunk");
  git(source, "checkout", "--detach");

  expect(await check({ source })).toMatchObject({ sha, branch: "HEAD" });
  expect(await check({ source, branch: "HEAD", commit: sha })).toMatchObject({
    sha,
    branch: "HEAD",
  });
  expect(await check({ source: shallow })).toMatchObject({ sha, depth: 1 });
  expect(await check({ source: bare })).toMatchObject({ sha, branch: "trunk" });
});

test("leaves a local repository as it was, and shares no file with it", async () => {
  const source = repository({ "a.txt": "one" });
  const state = () =>
    filesIn(source).map((path) => [path, statSync(path).ctimeMs, statSync(path).nlink]);
  const before = state();
  vi.stubEnv("GIT_DIR", join(source, ".git"));
  await check({ source });
  expect(state()).toEqual(before);
});

test("runs none of the user's hooks or filters, and converts no line ends", async () => {
  const source = repository({ ".gitattributes": "* filter=mark", "a.txt": "one\n" });
  const settings = temporaryFolder();
  const script = `#!/bin/sh\ntouch "${settings}/ran"; cat`;
  writeFiles(settings, {
    config: `[core]\nautocrlf = true\nhooksPath = ${settings}\n[filter "mark"]\nsmudge = '${settings}/post-checkout'`,
    "post-checkout": script,
    "reference-transaction": script,
  });
  for (const hook of ["post-checkout", "reference-transaction"])
    chmodSync(join(settings, hook), 0o755);
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(settings, "config"));

  expect((await check({ source })).read("a.txt")).toBe("one\n");
  expect(existsSync(join(settings, "ran"))).toBe(false);
});

test("fetches by URL and leaves its token nowhere in the checkout", async () => {
  const address = await serveWithPassword(repository({ "a.txt": "one" }));
  const { folder, read } = await check({ source: `http://me:t0ken@${address}` });
  expect(read("a.txt")).toBe("one");
  expect(filesIn(folder).filter((path) => readFileSync(path).includes("t0ken"))).toEqual([]);
});

test("asks nobody for a missing password, and does not repeat a wrong one", async () => {
  const address = await serveWithPassword(repository({ "a.txt": "one" }));
  const missing = await failureOf(check({ source: `http://${address}` }));
  expect(missing).toMatchObject({
    kind: "checkout-failed",
    log: expect.stringContaining("prompts disabled"),
  });
  const wrong = await failureOf(check({ source: `http://me:wr0ng@${address}` }));
  expect(wrong.message).toContain(`http://${address}`);
  expect(JSON.stringify(wrong)).not.toContain("wr0ng");
});

test("gives up on a server that never answers", async () => {
  const source = `http://${await serve(() => {})}/slow.git`;
  const failure = await failureOf(check({ source }, { seconds: 0.5, outputBytes: 1000 }));
  expect(failure).toMatchObject({
    kind: "limit-reached",
    message: expect.stringContaining("longer than 0.5 s"),
  });
});

test.each([
  [
    "a wrong URL",
    async () => ({
      source: `http://${await serve((_, response) => response.writeHead(404).end())}/x.git`,
    }),
    "could not be fetched",
  ],
  ["a missing path", () => ({ source: join(temporaryFolder(), "gone") }), "There is nothing at"],
  ["a plain folder", () => ({ source: temporaryFolder() }), "is not a git repository"],
  ["an empty repository", () => ({ source: repository() }), "has no commits"],
  [
    "an unknown branch",
    () => ({ source: repository({ a: "" }), branch: "--all" }),
    "no branch named --all",
  ],
  [
    "an unknown commit",
    () => ({ source: repository({ a: "" }), commit: "a".repeat(40) }),
    "has no commit a",
  ],
  [
    "a commit that is no hash",
    () => ({ source: repository({ a: "" }), commit: "--all" }),
    "has no commit --all",
  ],
  ["an unknown example", () => ({ source: "example:../bin" }), "no example named"],
])("names the failure for %s", async (_, revision, message) => {
  const failure = await failureOf(check(await revision()));
  expect(failure).toMatchObject({
    kind: "checkout-failed",
    message: expect.stringContaining(message),
  });
});

test("refuses a transport that would run a program, even if the user allows it", async () => {
  const settings = writeFiles(temporaryFolder(), { config: "[protocol]\nallow = always" });
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(settings, "config"));
  expect((await failureOf(check({ source: "ext::true" }))).log).toContain("not allowed");
});

test.each(["python", "typescript"])(
  "makes the same single commit of the %s example each time",
  async (name) => {
    const [first, second] = [
      await check({ source: `example:${name}` }),
      await check({ source: `example:${name}` }),
    ];
    expect(first).toMatchObject({ sha: second.sha, branch: "main", depth: 1 });
    expect(readdirSync(first.folder)).toContain("tests");
    expect(git(first.folder, "status", "--porcelain")).toBe("");
  },
);
