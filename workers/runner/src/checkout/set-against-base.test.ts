import { execFileSync } from "node:child_process";
import { createSign } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startGitHub } from "@proctor/testkit";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { RUN_LIMITS } from "../execute/limits.ts";
import { checkOut } from "./check-out.ts";

const LINES = Array.from({ length: 10 }, (_, index) => `value_${index} = ${index}\n`);
let github, token;

beforeAll(async () => {
  github = await startGitHub();
  github.addUser("team");
  const { id, pem } = github.createApp();
  const installation = await github.install("team", "all");
  const now = Math.floor(Date.now() / 1000);
  const signed = [{ alg: "RS256" }, { iss: id, iat: now - 10, exp: now + 60 }]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  const jwt = `${signed}.${createSign("RSA-SHA256").update(signed).sign(pem, "base64url")}`;
  const answer = await fetch(
    `${github.apiUrl}/app/installations/${installation.id}/access_tokens`,
    {
      method: "POST",
      headers: { Authorization: `Bearer ${jwt}` },
    },
  );
  ({ token } = await answer.json());
});
afterAll(() => github.close());

/** Checks out a pull request from a fork, whose base has moved on by `later`. */
async function checkOutPull(name, { base, head, later, wanted, pinned }) {
  const repository = await github.addRepository({
    owner: "team",
    name,
    private: true,
    files: base,
  });
  const from = repository.head();
  github.addUser(`${name}-author`);
  await repository.grant(`${name}-author`, "read");
  const fork = await repository.fork(`${name}-author`);
  await fork.commit({ files: head });
  const pull = await repository.openPullRequest({ head: "main", from: fork });
  if (later) await repository.commit({ files: later });

  const folder = mkdtempSync(join(tmpdir(), "pull-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const job = { source: repository.cloneUrl, branch: "main", baseBranch: "main", token };
  const commit = await checkOut(
    {
      ...job,
      commit: pull.headSha,
      pullNumber: pull.number,
      ...(pinned && { baseCommit: from }),
      ...wanted,
    },
    folder,
    { limits: RUN_LIMITS.checkout, signal: new AbortController().signal },
  );
  expect(commit).toMatchObject({ sha: pull.headSha, branch: "main" });
  return { folder, from, newest: repository.head(), change: commit.change };
}

test("a fork's change is read from where it left the base, and no token stays behind", async () => {
  const odd = 'a "b"\nü.py';
  const { folder, from, newest, change } = await checkOutPull("lines", {
    base: { "kept.py": LINES.join(""), "old.py": LINES.toReversed().join("#\n"), "gone.py": "x\n" },
    head: {
      ".gitattributes": "*.py -diff\n",
      "kept.py": LINES.with(2, "diff --git a/x b/x\n").with(7, "one\n@@ -1 +99 @@\n").join(""),
      "old.py": null,
      "new.py": `${LINES.toReversed().join("#\n")}more = 1\n`,
      "gone.py": null,
      [odd]: "a = 1\nb = 2\n",
    },
    later: { "theirs.py": "a = 1\n" },
  });
  expect(change).toEqual({
    ancestors: [from],
    baseCommit: newest,
    blocks: false,
    files: [
      { path: odd, lines: [[1, 2]] },
      {
        path: "kept.py",
        lines: [
          [3, 3],
          [8, 9],
        ],
      },
      { path: "new.py", renamedFrom: "old.py", lines: [[20, 20]] },
    ],
  });
  const basic = Buffer.from(`x-access-token:${token}`).toString("base64");
  const grep = () => execFileSync("grep", ["-rlF", "-e", token, "-e", basic, folder]);
  expect(grep).toThrow(expect.objectContaining({ status: 1 }));
});

test("the config is the base's newest, whatever the change does to it", async () => {
  const blocking = "\uFEFFpullRequests:\r\n  block: true\r\n";
  const { folder, change } = await checkOutPull("rules", {
    base: { "a.py": "a = 1\n" },
    head: { "proctor.yaml/hidden": "", "README.md": "" },
    later: { "proctor.yaml": blocking },
  });
  expect(change).toMatchObject({ blocks: true, files: [] });
  expect(readFileSync(join(folder, "proctor.yaml"), "utf8")).toBe(blocking);
});

test("a later shard is set against the base that the first one saw", async () => {
  const { from, change } = await checkOutPull("pinned", {
    base: { "a.py": "a = 1\n" },
    head: { "README.md": "" },
    later: { "proctor.yaml": "pullRequests:\n  block: true\n" },
    pinned: true,
  });
  expect(change).toMatchObject({ baseCommit: from, blocks: false });
});

test("a config that only the change has is left out", async () => {
  const { folder } = await checkOutPull("own-rules", {
    base: { "a.py": "a = 1\n" },
    head: { "proctor.yaml": "test: 'true'\n" },
  });
  expect(existsSync(join(folder, "proctor.yaml"))).toBe(false);
});

test.each([
  ["refused", { token: "ghs_wrong" }, /could not be fetched/],
  ["baseless", { baseBranch: "deleted" }, /The base branch deleted/],
])("a checkout that is %s is a named failure", async (name, wanted, message) => {
  const files = { base: { "a.py": "" }, head: { "b.py": "" } };
  await expect(checkOutPull(name, { ...files, wanted })).rejects.toMatchObject({
    failure: { kind: "checkout-failed", message: expect.stringMatching(message) },
  });
});

test.each([
  ["own", "head", "proctor.yaml cannot be read."],
  ["inherited", "base", "The base branch's proctor.yaml cannot be read."],
])("an %s mistake in the config is named as such", async (name, side, message) => {
  const files = {
    base: { "a.py": "" },
    head: { "b.py": "" },
    [side]: { "proctor.yaml": "scor: 1\n" },
  };
  await expect(checkOutPull(name, files)).rejects.toMatchObject({
    failure: { kind: "bad-config", message, details: [expect.stringContaining("line 1")] },
  });
});
