import { randomUUID } from "node:crypto";
import * as platform from "@proctor/platform";
import { startTestServices } from "@proctor/platform/testing";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { OPERATIONS } from "./operations.ts";
import { serveApi } from "./serve-api.ts";
import { receiveDashboardReport } from "./stryker-dashboard.ts";

const ORIGIN = "https://proctor.example";
let services, viewer, token, ids;

function reportOf(count, status = "Survived") {
  const mutants = Array.from({ length: count }, (_, index) => ({
    id: String(index),
    mutatorName: "NumberLiteral",
    replacement: `[${index}]`,
    location: { start: { line: index + 1, column: 1 }, end: { line: index + 1, column: 2 } },
    status: index === 0 ? status : "Survived",
  }));
  return { files: { "=a b.js": { language: "javascript", source: "1\n".repeat(count), mutants } } };
}

const tokenFor = (scopes, repositoryId = null) =>
  platform.createToken(viewer, viewer.organizationId, {
    name: "ci",
    scopes,
    repositoryId,
    expiresAt: null,
  });

async function call(method, path, { as = token, body } = {}) {
  const headers = as ? { authorization: `Bearer ${as}` } : {};
  const sent = typeof body === "object" ? JSON.stringify(body) : body;
  const request = new Request(`${ORIGIN}/api/v1${path}`, {
    method,
    headers,
    ...(sent && { body: sent }),
  });
  const response = await serveApi(request);
  const text = await response.text();
  const isJson = response.headers.get("content-type")?.includes("json");
  return {
    status: response.status,
    headers: response.headers,
    text,
    ...(isJson && { json: JSON.parse(text) }),
  };
}

const get = async (path) => (await call("GET", path)).json;
const add = async (source) =>
  (await platform.addRepository(viewer, { organizationId: viewer.organizationId, source })).run
    .repositoryId;
const upload = async (repositoryId, report) =>
  (
    await call("POST", `/repositories/${repositoryId}/uploads`, {
      body: { branch: "main", report },
    })
  ).json.run;

beforeAll(async () => {
  services = await startTestServices();
  vi.stubEnv("PROCTOR_URL", ORIGIN).stubEnv("PROCTOR_LOCAL_SECRET", "set");
  viewer = await platform.localViewer();
  token = await tokenFor(platform.TOKEN_SCOPES);
  const repositoryId = await add("/srv/shop");
  const { id: runId } = await upload(repositoryId, reportOf(5));
  const [{ id: findingId }] = (await get(`/repositories/${repositoryId}/findings`)).items;
  const { id: shareId } = (await call("POST", `/runs/${runId}/shares`)).json;
  ids = { repositoryId, runId, findingId, shareId };
});
afterAll(() => services.stop());

test("each operation needs a token, its scope, and the repository within reach", async () => {
  const elsewhere = await tokenFor(platform.TOKEN_SCOPES, await add("/srv/other"));
  for (const { id, method, path, scope } of OPERATIONS) {
    const body = id === "uploadReport" ? { branch: "walk", report: reportOf(1) } : undefined;
    const outcome = async (as) => {
      const { status, json } = await call(
        method,
        path.replace(/\{(\w+)\}/g, (_, name) => ids[name]),
        { as, body },
      );
      return status < 300 ? "done" : `${status} ${json.error.code}`;
    };
    expect(await outcome(null), id).toBe("401 unauthenticated");
    expect(await outcome(`${token}0`), id).toBe("401 unauthenticated");
    if (scope) {
      const others = await tokenFor(platform.TOKEN_SCOPES.filter((each) => each !== scope));
      expect(await outcome(others), id).toBe("403 missing_scope");
      expect(await outcome(elsewhere), id).toBe("404 not_found");
    }
    const allowed = id === "cancelRun" ? "400 invalid_request" : "done";
    expect(await outcome(await tokenFor([scope ?? "upload"])), id).toBe(allowed);
  }
});

test("a run is started, read, listed and cancelled", async () => {
  const runs = `/repositories/${await add("/srv/runs")}/runs`;
  const { status, json: run } = await call("POST", runs);
  expect([status, run.status, run.url]).toEqual([202, "queued", `${ORIGIN}/runs/${run.id}`]);
  expect(await get(`/runs/${run.id}`)).toEqual(run);
  expect((await call("POST", `/runs/${run.id}/cancel`)).status).toBe(204);
  expect((await get(`${runs}?status=cancelled`)).items).toMatchObject([{ id: run.id }]);
  const { actor } = (await platform.listEvents(viewer, viewer.organizationId)).events.items[0];
  expect(actor).toBe("Local user, with the token ci");
});

test("every list gives the same items by pages as whole", async () => {
  const { repositoryId, runId } = ids;
  const repository = `/repositories/${repositoryId}`;
  await call("POST", `/runs/${runId}/shares`, { body: { expiresAt: null } });
  await Promise.all([add("/srv/more"), upload(repositoryId, reportOf(5))]);
  for (const list of [
    "/repositories",
    `${repository}/runs`,
    `${repository}/findings?branch=Stryker: main`,
    `/runs/${runId}/findings`,
    `/runs/${runId}/shares`,
  ]) {
    const items = [];
    let cursor = "";
    do {
      const page = await get(
        `${list}${list.includes("?") ? "&" : "?"}limit=1${cursor && `&cursor=${cursor}`}`,
      );
      items.push(...page.items);
      cursor = page.nextCursor;
    } while (cursor);
    expect(items.length, list).toBeGreaterThan(1);
    expect(items, list).toEqual((await get(list)).items);
  }
});

test("a finding that goes between two pages makes no other be passed over", async () => {
  const repositoryId = await add("/srv/paged");
  await upload(repositoryId, reportOf(4));
  const list = `/repositories/${repositoryId}/findings`;
  const [{ items: all }, { nextCursor }] = [await get(list), await get(`${list}?limit=2`)];
  await platform.dismissFindings(viewer, {
    repositoryId,
    findingIds: [all[0].id],
    kind: "equivalent",
    reason: "Same",
  });
  expect((await get(`${list}?cursor=${nextCursor}`)).items).toEqual(all.slice(2));
});

test("findings have a history and trends, and export with their lines", async () => {
  const repositoryId = await add("/srv/history");
  for (const status of ["Survived", "Killed", "Survived"])
    await upload(repositoryId, reportOf(2, status));
  const base = `/repositories/${repositoryId}`;
  const [back] = (await get(`${base}/findings?state=back`)).items;
  const { timeline } = await get(`${base}/findings/${back.id}`);
  expect(timeline.map(({ type }) => type)).toEqual(["back", "caught", "new"]);
  expect((await get(`${base}/trends?since=2020-01-01`)).points.map(({ score }) => score)).toEqual([
    0, 50, 0,
  ]);

  const lines = (await call("GET", `${base}/findings.csv`)).text.trimEnd().split("\r\n");
  expect(lines).toHaveLength(3);
  expect(lines[1]).toContain(`"${back.id}","fault","back","low","'=a b.js","1",`);
  expect((await get(`${base}/findings.sarif?state=back`)).runs[0].results).toMatchObject([
    {
      message: { text: "`1` became `\\[0\\]`." },
      locations: [
        {
          physicalLocation: { artifactLocation: { uri: "%3Da%20b.js" }, region: { startLine: 1 } },
        },
      ],
      partialFingerprints: { primaryLocationLineHash: `${back.id}:1` },
    },
  ]);
});

test("every refusal has the one shape", async () => {
  const repository = `/repositories/${ids.repositoryId}`;
  for (const [expected, ...request] of [
    ["404 not_found", "GET", "/nothing"],
    ["404 not_found", "GET", `/runs/${randomUUID()}`],
    ["404 not_found", "GET", "/runs/%00"],
    ["404 not_found", "GET", `${repository}/findings/%00`],
    ["405 method_not_allowed", "DELETE", "/repositories"],
    ["400 invalid_request", "GET", "/runs/%E0"],
    ["400 invalid_request", "GET", "/repositories?cursor=WzFd"],
    ["400 invalid_request", "GET", "/repositories?limit=0"],
    ["400 invalid_request", "GET", `${repository}/findings?stat=open`],
    ["400 invalid_request", "POST", `${repository}/runs`, { body: { branch: "next" } }],
    ["400 invalid_request", "POST", `${repository}/uploads`, { body: "{" }],
    [
      "400 invalid_request",
      "POST",
      `${repository}/uploads`,
      { body: { branch: "", report: reportOf(1) } },
    ],
    ["413 too_large", "POST", `${repository}/runs`, { body: " ".repeat(1e6) }],
    ["413 too_large", "POST", `${repository}/uploads`, { body: "[".repeat(2e6) }],
    ["413 too_large", "POST", `${repository}/uploads`, { body: " ".repeat(27e6) }],
  ]) {
    const { status, json } = await call(...request);
    expect(json).toEqual({ error: { code: expect.any(String), message: expect.any(String) } });
    expect(`${status} ${json.error.code}`, request[1]).toBe(expected);
  }
});

test("a NUL in a path is not found, in a filter matches nothing, and in a report is kept", async () => {
  const repository = `/repositories/${await add("/srv/nul")}`;
  const report = reportOf(1);
  report.files["=a b.js"].mutants[0].replacement = "\0";
  const commit = { sha: "a".repeat(40), subject: "a\0", committedAt: "2026-01-01T00:00:00Z" };
  const send = (branch) =>
    call("POST", `${repository}/uploads`, { body: { branch, commit, report } });
  expect((await send("main\0")).status).toBe(400);
  const { run } = (await send("main")).json;
  expect(run.commit.subject).toBe("a\uFFFD");
  const { files } = await get(`/runs/${run.id}/report`);
  expect(files["=a b.js"].mutants[0].replacement).toBe("\0");

  expect((await call("GET", `${repository}%00/runs`)).status).toBe(404);
  for (const list of [
    "/repositories?name",
    `${repository}/runs?branch`,
    ...["branch", "file", "search"].map((filter) => `${repository}/findings?${filter}`),
  ])
    expect((await get(`${list}=a%00`)).items, list).toEqual([]);
});

test("a time outside the years 1 to 9999 is refused, and stores nothing", async () => {
  const repository = `/repositories/${await add("/srv/times")}`;
  for (const [time, expected] of [
    ["0000-01-01T00:00:00Z", 400],
    ["0001-01-01T00:00:00+01:00", 400],
    ["9999-12-31T23:59:59-01:00", 400],
    ["0001-01-01T00:00:00Z", 200],
  ]) {
    const commit = { sha: "a".repeat(40), subject: "", committedAt: time };
    const body = { branch: "main", commit, report: reportOf(1) };
    expect((await call("POST", `${repository}/uploads`, { body })).status, time).toBe(expected);
    const trends = `${repository}/trends?since=${encodeURIComponent(time)}`;
    expect((await call("GET", trends)).status, time).toBe(expected);
  }
  expect((await call("GET", `${repository}/trends?since=0000-01-01`)).status).toBe(400);
  expect((await get(`${repository}/runs?origin=upload`)).items).toHaveLength(1);
});

test("Stryker's call finds its project, and its version may hold slashes", async () => {
  const put = (path, key) =>
    receiveDashboardReport(
      new Request(`${ORIGIN}/api/reports/${path}`, {
        method: "PUT",
        headers: { "X-Api-Key": key },
        body: '{"mutationScore":75}',
      }),
    );
  const { href } = await (await put("github.com/acme/SHOP/feat%2Fa/b?module=api", token)).json();
  expect(await get(new URL(href).pathname)).toMatchObject({
    repositoryId: ids.repositoryId,
    branch: "Stryker: feat/a/b (api)",
    tally: { score: 75 },
  });
  expect((await put("github.com/acme/shop/main", "wrong")).status).toBe(401);
  expect((await put("github.com/acme/shop/main", await tokenFor(["read"]))).status).toBe(403);
  expect((await put("github.com/acme/sho_/main", token)).status).toBe(404);
});

test("uploads are limited for their owner, whichever token is used", async () => {
  await Promise.all(
    Array.from({ length: 300 }, () => platform.countRequest("upload", `api ${viewer.userId}`)),
  );
  const as = await tokenFor(["upload"]);
  const { status, headers, json } = await call(
    "POST",
    `/repositories/${ids.repositoryId}/uploads`,
    { as },
  );
  expect([status, json.error.code]).toEqual([429, "rate_limited"]);
  expect(Number(headers.get("retry-after"))).toBeGreaterThan(3000);
});
