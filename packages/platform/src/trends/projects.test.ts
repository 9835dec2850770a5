import { unscoredFile } from "@proctor/core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createShare } from "../shares/create-share.ts";
import { openShare } from "../shares/open-share.ts";
import { GitHubScene } from "../testing/github-scene.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { dismissFindings } from "../triage/dismiss-findings.ts";
import { getTrends } from "./get-trends.ts";

let scene;
beforeAll(async () => {
  scene = await GitHubScene.start();
});
afterAll(() => scene.stop());

const RED = {
  kind: "red-baseline",
  message: "Your tests fail.",
  details: ["test_secret_name"],
  advice: "",
};
const project = (directory, more) => ({
  directory,
  runner: "pytest",
  languages: ["python"],
  state: "scored",
  ...more,
});
function reportWith(files, projects) {
  const report = reportOf(files);
  return { report: { ...report, proctor: { ...report.proctor, projects } } };
}
const HALF = { "api/a.py": [mutant("a", "Killed"), mutant("b", "Survived")] };
const BROKEN = [project("api"), project("web", { state: "unscored", failure: RED })];
const checkOf = (repository, sha = repository.head()) => repository.checkRuns(sha).at(-1);

test("each project has its own trend and threshold, and a broken one is named", async () => {
  const { repository, owner } = await scene.installedTeam();
  const both = { ...HALF, "web/b.py": [mutant("c", "Killed")] };
  await scene.finish(
    repository,
    reportWith(both, [project("api", { threshold: 60 }), project("web")]),
  );
  expect(checkOf(repository)).toMatchObject({
    conclusion: "failure",
    output: { summary: expect.stringContaining("api: 50%, below its threshold of 60%") },
  });

  await repository.commit({ files: { "more.py": "" } });
  await scene.finish(repository, reportWith(HALF, BROKEN));
  expect(checkOf(repository).output.title).toBe("50%: 1 of 2 faults caught, 1 project unscored");
  const admin = await scene.signIn(owner);
  const { projects, head } = await getTrends(admin, await scene.idOf(repository));
  expect(projects).toMatchObject([
    { name: "api", scores: [50, 50] },
    { name: "web", scores: [100, null], failure: RED },
  ]);

  const { token } = await createShare(admin, {
    runId: head.id,
    expiresAt: null,
    includeSource: false,
  });
  const shared = JSON.stringify(await openShare(token));
  expect([shared.includes("red-baseline"), shared.includes("test_secret_name")]).toEqual([
    true,
    false,
  ]);
});

test.each([
  [true, "failure"],
  [false, "neutral"],
])(
  "a pull request that breaks a project, where blocking is %s, ends in %s",
  async (blocks, conclusion) => {
    const { repository } = await scene.installedTeam();
    await scene.finish(repository, reportWith(HALF, BROKEN));
    await repository.commit({ files: { "more.py": "" }, branch: "more" });
    const { headSha } = await repository.openPullRequest({ head: "more" });
    await scene.finish(repository, reportWith(HALF, BROKEN), {
      ancestors: [repository.head()],
      files: [],
      blocks,
    });
    expect(checkOf(repository, headSha)).toMatchObject({
      conclusion,
      output: { title: "1 project unscored" },
    });
  },
);

test("a pull request cannot get past blocking by removing a project's runner", async () => {
  const { repository } = await scene.installedTeam();
  const both = { ...HALF, "web/b.py": [mutant("c", "Killed")] };
  await scene.finish(repository, reportWith(both, [project("api"), project("web")]));
  await repository.commit({ files: { "more.py": "" }, branch: "more" });
  const { headSha } = await repository.openPullRequest({ head: "more" });
  const after = reportWith({}, [project("api", { state: "unaffected" })]);
  after.report.proctor.skippedFiles = [{ path: "web/b.py", reason: unscoredFile.noRunner }];
  await scene.finish(repository, after, {
    ancestors: [repository.head()],
    files: [],
    blocks: true,
  });
  expect(checkOf(repository, headSha)).toMatchObject({
    conclusion: "failure",
    output: { title: "1 project left with no tests" },
  });
});

test("a broken project does not meet its threshold", async () => {
  const { repository } = await scene.installedTeam();
  await scene.finish(repository, reportWith(HALF, [BROKEN[0], { ...BROKEN[1], threshold: 60 }]));
  expect(checkOf(repository).conclusion).toBe("failure");
});

test("the ten to fix first come from several files, and a dismissal makes room", async () => {
  const { repository, owner } = await scene.installedTeam();
  const missedIn = (file, count) =>
    Array.from({ length: count }, (_, at) => ({
      ...mutant(`${file}${at}`, "Survived"),
      enclosing: `f${at}`,
    }));
  await scene.finish(repository, {
    report: reportOf({ "a.py": missedIn("a", 12), "z.py": missedIn("z", 2) }),
  });
  const [admin, repositoryId] = [await scene.signIn(owner), await scene.idOf(repository)];
  const listed = async () => (await getTrends(admin, repositoryId)).shortlist.map(({ id }) => id);
  const before = await listed();
  expect(before).toHaveLength(10);
  expect(before.slice(3, 5)).toEqual(["z0", "z1"]);

  await dismissFindings(admin, {
    repositoryId,
    findingIds: ["z0"],
    kind: "equivalent",
    reason: "Same",
  });
  const after = await listed();
  expect([after.length, after.includes("z0")]).toEqual([10, false]);
});
