import { execFile } from "node:child_process";
import { createHash, createHmac, sign } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { startGitHub } from "../index.ts";
import { gitEnvironment } from "./git/run-git.ts";

/** An App installed on one private repository, whose receiver answers 401 to a bad signature. */
async function installed() {
  const github = await startGitHub({ maxPageSize: 2 });
  onTestFinished(() => github.close());
  const receiver = createServer((request, response) => {
    void text(request).then((body) => {
      const digest = createHmac("sha256", app.webhook_secret).update(body).digest("hex");
      const isSigned = request.headers["x-hub-signature-256"] === `sha256=${digest}`;
      response.writeHead(isSigned ? 202 : 401).end();
    });
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void receiver.close());
  const site = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  const app = github.createApp({ webhookUrl: site, callbackUrl: `${site}/callback` });
  github.addUser("admin");
  github.addUser("reader");
  github.addOrganization("team", { owners: ["admin"] });
  const files = { "a.txt": "one\n" };
  const shop = await github.addRepository({ owner: "team", name: "shop", private: true, files });
  const installation = await github.install("team", [shop]);

  async function api(token: string, request: string, body?: unknown) {
    const [method, path] = request.split(" ");
    const init = {
      method,
      body: JSON.stringify(body),
      headers: { authorization: `bearer ${token}` },
    };
    const response = await fetch(`${github.apiUrl}${path}`, init);
    const { status, headers } = response;
    return { status, headers, body: JSON.parse(await response.text()) };
  }

  function mint(narrowing = {}) {
    const now = Math.floor(Date.now() / 1000);
    const claims = [{ alg: "RS256" }, { iss: app.id, iat: now, exp: now + 60 }]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
      .join(".");
    const jwt = `${claims}.${sign("sha256", Buffer.from(claims), app.pem).toString("base64url")}`;
    return api(jwt, `POST /app/installations/${installation.id}/access_tokens`, narrowing);
  }

  const token: string = (await mint()).body.token;
  const heard = () =>
    github.webhooks.deliveries.map((each) => `${each.event} ${each.action ?? ""}`.trim());
  return { github, site, app, shop, installation, api, mint, token, heard };
}

async function fetchFile(cloneUrl: string, token: string, ref: string, path: string) {
  const cwd = mkdtempSync(join(tmpdir(), "proctor-clone-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const env = { ...gitEnvironment(), GIT_TERMINAL_PROMPT: "0" };
  const git = (...args: string[]) => promisify(execFile)("git", args, { cwd, env });
  await git("init");
  await git("fetch", "--depth=1", cloneUrl.replace("//", `//x-access-token:${token}@`), ref);
  return (await git("show", `FETCH_HEAD:${path}`)).stdout;
}

function submit(url: string, fields: Record<string, string>) {
  const headers = { accept: "application/json" };
  return fetch(url, {
    method: "POST",
    headers,
    body: new URLSearchParams(fields),
    redirect: "manual",
  });
}

function redirectedWith(response: Response): Record<string, string> {
  return Object.fromEntries(new URL(response.headers.get("location") ?? "").searchParams);
}

test("a fork's pull request is fetched, queued, merged and reverted, with signed webhooks", async () => {
  const { github, shop, token, heard } = await installed();
  const fork = await shop.fork("reader");
  await fork.commit({ branch: "fix/a", files: { "b.txt": "new\n" } });
  const pull = await shop.openPullRequest({ head: "fix/a", from: fork });
  await fork.commit({ branch: "fix/a", files: { "a.txt": "two\n" } });
  expect(await fetchFile(shop.cloneUrl, token, "refs/pull/1/head", "a.txt")).toBe("two\n");

  const group = await pull.enqueue();
  expect(await fetchFile(shop.cloneUrl, token, group.headRef, "b.txt")).toBe("new\n");
  await group.destroy();
  const merged = await pull.merge();
  await shop.commit({ files: { "c.txt": "later\n" } });
  const reverted = await shop.revert(merged);
  expect(await fetchFile(shop.cloneUrl, token, reverted, "c.txt")).toBe("later\n");

  expect(heard().filter((event) => event !== "push")).toEqual([
    "installation created",
    "pull_request opened",
    "pull_request synchronize",
    "merge_group checks_requested",
    "merge_group destroyed",
    "pull_request closed",
  ]);
  expect(github.webhooks.deliveries.filter(({ status }) => status !== 202)).toEqual([]);
  expect(github.webhooks.deliveries.at(-1)?.payload).toMatchObject({
    after: reverted,
    forced: false,
    head_commit: { modified: ["a.txt"], removed: ["b.txt"] },
    repository: { id: shop.id, full_name: "team/shop" },
  });
});

test("a check run gathers annotations within the limits, even under an old name", async () => {
  const { github, shop, api, token } = await installed();
  const note = {
    path: "a.txt",
    start_line: 1,
    end_line: 1,
    annotation_level: "notice",
    message: "?",
  };
  const output = (count: number) => ({
    title: "T",
    summary: "S",
    annotations: Array(count).fill(note),
  });
  const creation = { name: "check", head_sha: shop.head(), output: output(50) };
  const { body: run } = await api(token, "POST /repos/team/shop/check-runs", creation);
  await shop.rename("store");
  const update = async (body: unknown) =>
    (await api(token, `PATCH /repos/team/shop/check-runs/${run.id}`, body)).status;

  expect(await update({ output: output(51) })).toBe(422);
  expect(await update({ status: "completed" })).toBe(422);
  expect(await update({ conclusion: "neutral", output: output(1) })).toBe(200);
  const listed = await api(token, `GET /repos/team/store/commits/${shop.head()}/check-runs`);
  expect(listed.body.check_runs).toMatchObject([{ output: { annotations_count: 51 } }]);
  await shop.rerequest(run, "admin");
  expect(github.webhooks.deliveries.at(-1)?.payload).toMatchObject({
    check_run: { id: run.id, check_suite: { head_branch: "main" } },
    sender: { login: "admin" },
  });
});

test("a token does only what it was narrowed to, and nothing once suspended", async () => {
  const { shop, installation, api, mint, token } = await installed();
  const narrow: string = (await mint({ permissions: { checks: "write" } })).body.token;
  await expect(fetchFile(shop.cloneUrl, narrow, "main", "a.txt")).rejects.toThrow("403");
  await expect(fetchFile(shop.cloneUrl, "wrong", "main", "a.txt")).rejects.toThrow(
    "Authentication",
  );
  expect((await api(token, "GET /repos/team/shop/git/ref/heads%2Fmain")).status).toBe(200);
  await installation.suspend();
  expect((await api(token, "GET /repos/team/shop")).status).toBe(403);
  await installation.delete();
  expect((await mint()).status).toBe(404);
});

test("signing in gives tokens that show the user's access and refresh only once", async () => {
  const { github, app, shop, installation, api } = await installed();
  await shop.grant("reader", "read");
  const client = { client_id: app.client_id, client_secret: app.client_secret };
  const exchange = async (fields: Record<string, string>) => {
    const response = await submit(`${github.url}/login/oauth/access_token`, {
      ...client,
      ...fields,
    });
    return JSON.parse(await response.text());
  };
  const challenge = createHash("sha256").update("verifier").digest("base64url");
  const query = `client_id=${app.client_id}&code_challenge=${challenge}&code_challenge_method=S256`;
  const chosen = await submit(`${github.url}/login/oauth/authorize?${query}`, { login: "reader" });
  const tokens = await exchange({ ...redirectedWith(chosen), code_verifier: "verifier" });
  const seen = await api(
    tokens.access_token,
    `GET /user/installations/${installation.id}/repositories`,
  );
  expect(seen.body.repositories).toMatchObject([{ permissions: { pull: true, push: false } }]);

  const refresh = { grant_type: "refresh_token", refresh_token: tokens.refresh_token };
  expect(await exchange(refresh)).toHaveProperty("access_token");
  expect(await exchange(refresh)).toMatchObject({ error: "bad_refresh_token" });
  expect((await api(tokens.access_token, "GET /user")).status).toBe(401);
});

test("an App made from a manifest is installed, and hears only what it asked for", async () => {
  const { github, site, shop, api, heard } = await installed();
  await github.installation("team").delete();
  const base = { url: site, redirect_url: site, setup_url: site, hook_attributes: { url: site } };
  const register = (more = {}) =>
    submit(`${github.url}/settings/apps/new?state=s`, {
      manifest: JSON.stringify({ ...base, ...more }),
      confirmed: "yes",
    });
  expect((await register({ default_events: ["push"] })).status).toBe(422);
  const { code } = redirectedWith(await register());
  const { body: app } = await api("", `POST /app-manifests/${code}/conversions`);
  const done = await submit(`${app.html_url}/installations/new`, { repository: "team/shop" });
  expect(redirectedWith(done).installation_id).toBe(String(github.installation("team").id));
  await shop.commit({ files: { "a.txt": null } });
  expect(heard().at(-1)).toBe("installation created");
});

test("webhooks come out of order, writes fail after taking effect, and lists page", async () => {
  const { github, shop, api, token, heard } = await installed();
  github.webhooks.hold();
  await shop.commit({ branch: "fix", files: { "a.txt": "two\n" } });
  const pull = await shop.openPullRequest({ head: "fix" });
  await github.webhooks.release({ reverse: true, twice: true });
  expect(heard().slice(1)).toEqual(["pull_request opened", "push", "pull_request opened", "push"]);

  github.failNext({ method: "POST", path: /comments$/, status: 502, afterEffect: true });
  for (const body of ["a", "b", "c"])
    await api(token, "POST /repos/team/shop/issues/1/comments", { body });
  expect(github.requests.slice(-3).map(({ status }) => status)).toEqual([502, 201, 201]);
  expect(pull.comments()).toHaveLength(3);
  const first = await api(token, "GET /repos/team/shop/issues/1/comments");
  expect(first.body).toMatchObject([{ user: { type: "Bot" } }, { body: "b" }]);
  expect(first.headers.get("link")).toContain('page=2>; rel="next"');
});
