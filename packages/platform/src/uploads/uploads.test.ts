import { recheckCommand } from "@proctor/core";
import { afterAll, beforeAll, expect, test } from "vitest";
import * as platform from "../index.ts";
import { readStanding } from "../checks/read-standing.ts";
import { withTenant } from "@proctor/db";
import { GitHubScene } from "../testing/github-scene.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { seedFinishedRun, seedOrganization } from "../testing/seed.ts";
import { readTables } from "../testing/tables.ts";
import { readUpload } from "./read-upload.ts";

let scene;
beforeAll(async () => {
  scene = await GitHubScene.start();
});
afterAll(() => scene.stop());

const scoreOf = (status, more) => reportOf({ "shop.py": [mutant("f", status, more)] });
const commitOf = (day, sha = String(day).repeat(40)) => ({
  sha,
  subject: "Change",
  committedAt: new Date(Date.UTC(2020, 0, day)),
});

/** Stryker numbers a report's mutants afresh each time. */
function strykerReport(status, lead = "", path = "src/sum.js") {
  const line = lead.split("\n").length;
  const location = { start: { line, column: 8 }, end: { line, column: 13 } };
  const fault = { id: String(line), mutatorName: "ArithmeticOperator", replacement: "a - b" };
  const source = `${lead}return a + b;\n`;
  return {
    schemaVersion: "1.0",
    framework: { name: "StrykerJS" },
    config: { mutate: ["{src,lib}/**/*.js"], secret: "hunter22" },
    files: {
      [path]: { language: "javascript", source, mutants: [{ ...fault, location, status }] },
    },
  };
}

async function shop() {
  const admin = await seedOrganization();
  const { repositoryId } = await seedFinishedRun(admin, { report: scoreOf("Survived") });
  const upload = async (report, more) =>
    (await platform.uploadReport(admin, repositoryId, { branch: "main", report, ...more })).run;
  const states = async ({ id }) =>
    (await platform.listRunFindings(admin, id)).map(({ state }) => state).sort();
  return { admin, repositoryId, upload, states };
}

test("uploads have a history of their own, in the order of their commits", async () => {
  const { admin, repositoryId, upload, states } = await shop();
  const first = await upload(scoreOf("Survived"), { commit: commitOf(1) });
  const third = await upload(scoreOf("Survived"), { commit: commitOf(3) });
  const second = await upload(scoreOf("Killed"), { commit: commitOf(2) });
  expect(await Promise.all([first, second, third].map(states))).toEqual([
    ["new"],
    ["gone"],
    ["back"],
  ]);
  const trends = await platform.getTrends(admin, repositoryId, { branch: first.branch });
  expect(trends).toMatchObject({ defaultBranch: "main", branches: ["main", "Uploaded: main"] });
  expect(trends.points.map(({ score }) => score)).toEqual([0, 100, 0]);
  const [{ faultId }] = await platform.listRunFindings(admin, third.id);
  expect(recheckCommand(faultId)).toBe("proctor score --only f");
});

test("an upload changes nothing that workers made, and owes GitHub nothing", async () => {
  const { repository, owner } = await scene.installedTeam();
  await scene.finish(repository, { report: scoreOf("Survived") });
  await repository.commit({ branch: "next", files: { "notes.md": "" } });
  await repository.openPullRequest({ head: "next" });
  await scene.settle();
  const admin = await scene.signIn(owner);
  const [, { id, organizationId, repositoryId, commitSha }] = await scene.runs(repository);
  const seen = async () => ({
    findings: (await platform.listFindings(admin, repositoryId)).items,
    points: (await platform.getTrends(admin, repositoryId)).points,
    standing: await withTenant(organizationId, (tx) => readStanding(tx, id)),
  });
  const [before, rows] = [await seen(), await readTables(scene.services, organizationId)];

  const commit = commitOf(1, commitSha);
  let run;
  for (const report of [scoreOf("Survived", { description: "Forged" }), scoreOf("Killed")])
    ({ run } = await platform.uploadReport(admin, repositoryId, {
      branch: "main",
      commit,
      report,
    }));
  expect(await seen()).toEqual(before);
  const { checks, steps, branches, finding_aliases, usage_entries } = rows;
  const after = await readTables(scene.services, organizationId);
  expect(after).toMatchObject({ checks, steps, branches, finding_aliases, usage_entries });
  expect(after.findings).toMatchObject([{ id: "f" }, { id: "up_f" }]);
  await expect(platform.repeatRun(admin, run.id)).rejects.toThrow(platform.InvalidInputError);
  await expect(platform.searchQuestions(admin, run.id)).rejects.toThrow(platform.NotFoundError);
});

test("a retry gives the same run, even at the same moment, and a report that returns is new", async () => {
  const { upload } = await shop();
  const [one, again] = await Promise.all([1, 2].map(() => upload(strykerReport("Survived"))));
  expect(again.id).toBe(one.id);
  await upload(strykerReport("Killed"));
  expect((await upload(strykerReport("Survived"))).number).toBe(one.number + 2);
});

test("Stryker's faults keep their ids, and its options are not stored", async () => {
  const { admin, upload, states } = await shop();
  const first = await upload(strykerReport("Survived"), { module: "api" });
  expect(first).toMatchObject({ branch: "Stryker: main (api)", tally: { missed: 1, score: 0 } });
  expect(await platform.listRunFindings(admin, first.id)).toMatchObject([
    { description: "`a + b` became `a - b`." },
  ]);
  expect(JSON.stringify(await platform.getRunReport(admin, first.id))).not.toContain("hunter22");
  const next = (report) => upload(report, { module: "api" }).then(states);
  expect(await next(strykerReport("Survived", "// Sums.\n"))).toEqual(["still"]);
  expect(await next({ mutationScore: 12.5 })).toEqual([]);
  expect(
    await next({ ...strykerReport("Killed"), files: {}, config: { mutate: ["b.js"] } }),
  ).toEqual([]);
});

test("a file that Stryker would have listed, and did not, has lost its findings", async () => {
  const { upload, states } = await shop();
  await upload(strykerReport("Survived"));
  expect(await states(await upload({ ...strykerReport("Killed"), files: {} }))).toEqual(["gone"]);
});

const at = (line) => ({ location: { start: { line, column: 1 }, end: { line, column: 2 } } });
const withSource = (source, count) => ({
  files: { a: { source, mutants: Array(count).fill(mutant("f", "Killed")) } },
});
const many = Array(100_001).fill({});

test.each([
  ["is not valid at its top", null],
  ["is not valid at files", { schemaVersion: "2" }],
  ["is not valid at mutationScore", { mutationScore: 101 }],
  ["is not valid at files.shop.py.mutants.0.status", scoreOf("Eaten")],
  ["has a fault outside the source of shop.py", scoreOf("Killed", at(9))],
  ["gives two faults one id", reportOf({ a: [mutant("f", "Killed"), mutant("f", "Killed")] })],
  ["has a path that is empty, too long or unprintable", reportOf({ "a\0": [] })],
  ["has a file of more than 2000000 characters", withSource("a".repeat(2_000_001), 0)],
  ["has too much text around its faults", withSource("a".repeat(1_000_000), 100)],
  ["has more than 100000 faults", reportOf({ a: many })],
  ["is not in the mutation-testing-report-schema", reportOf({ a: many.slice(1) })],
  [
    "is not in the mutation-testing-report-schema",
    { files: {}, testFiles: { a: { tests: many } } },
  ],
  ["is not valid at testFiles", { files: {}, testFiles: "a".repeat(20_000) }],
  ["has a path that is empty, too long", { files: { ["a".repeat(501)]: "not yet read" } }],
])("a report that %s is refused", (problem, report) => {
  expect(() => readUpload(report)).toThrow(`The report ${problem}`);
});

test("too many globs are passed over unread", () => {
  const unread = { get: () => expect.unreachable() };
  const mutate = Object.defineProperty(Array(100_000).fill("src/**/*.js"), 0, unread);
  const { report } = readUpload({ ...strykerReport("Killed"), config: { mutate } });
  expect(report.proctor.paths).toEqual([]);
});

test("a commit's subject may hold what Postgres cannot", async () => {
  const { upload } = await shop();
  const run = await upload(scoreOf("Killed"), { commit: { ...commitOf(1), subject: "a\0" } });
  expect(run.commit.subject).toBe("a\uFFFD");
});
