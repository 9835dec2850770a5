import { spawnSync } from "node:child_process";
import { projectScores, projectStanding, tallyReport } from "@proctor/core";
import { getRunReport, getTrends, repeatRun, setRegistry } from "@proctor/platform";
import { hasDocker } from "@proctor/sandbox/testing";
import { expect, test, vi } from "vitest";
import { slowService, tenLineChange } from "../../bench/fleet/slow-service.ts";
import { readTables } from "../../packages/platform/src/testing/tables.ts";
import { verdictsOf } from "../../packages/score/src/testing/verdicts.ts";
import { monorepo } from "./fixtures/monorepo.ts";
import { startPrivateRegistry } from "./fixtures/private-registry.ts";
import { startTeam } from "./fixtures/team.ts";

vi.setConfig({ testTimeout: 900_000 });

const standings = (report) =>
  Object.fromEntries(
    projectScores(report).map((project) => [project.name, projectStanding(project)]),
  );

// The image brings the browser.
test.runIf(hasDocker)(
  "a pnpm monorepo with a private package, Postgres and a browser is scored by project",
  async () => {
    await using registry = await startPrivateRegistry();
    const team = await startTeam(monorepo(registry.host), {
      PROCTOR_REGISTRY_HOSTS: registry.host,
    });
    const { admin, repositoryId } = team;

    const refused = await team.latestRun();
    expect(refused.failure).toMatchObject({
      kind: "registry-refused",
      message: expect.stringContaining(registry.host),
    });
    expect(refused.check.output.summary).toContain(
      `/repositories/${repositoryId}/settings#registries`,
    );

    await setRegistry(admin, repositoryId, {
      kind: "npm",
      url: registry.url,
      secret: registry.token,
    });
    await repeatRun(admin, refused.id);
    const scored = await team.latestRun();
    expect(scored.failure).toBeNull();
    const report = await getRunReport(admin, scored.id);
    expect(report.proctor.projects).toMatchObject([
      { directory: "apps/site", runner: "playwright", state: "scored" },
      { directory: "packages/orders", runner: "vitest", state: "scored" },
      { directory: "packages/pricing", state: "scored", threshold: 50 },
    ]);
    expect(verdictsOf(report)).toMatchObject({
      "return left <= 5;": "missed",
      "return false;": "caught",
      "return { id: rows[0].id, needsReview: cents >= 10_000 };": "missed",
      "return { id: rows[0].id, needsReview: true };": "caught",
      "const cents = toCents(price) / count;": "caught",
    });
    const { shortlist, projects } = await getTrends(admin, repositoryId);
    expect(shortlist[0]).toMatchObject({
      enclosing: "total",
      reasons: expect.arrayContaining(["A refusal can be removed"]),
    });
    expect(projects.map(({ scores }) => scores.length)).toEqual([1, 1, 1]);

    const docs = await team.pullRequest({ "README.md": "# The shop\n" });
    expect([docs.seconds, docs.check.conclusion]).toEqual([0, "success"]);

    const files = monorepo(registry.host);
    const [test, source] = ["packages/orders/src/orders.test.ts", "packages/pricing/src/total.ts"];
    const mixed = await team.pullRequest({
      [test]: files[test].replace("id: 1", "id: 2"),
      [source]: files[source].replace("count < 1", "1 > count"),
    });
    expect(standings(await getRunReport(admin, mixed.id))).toEqual({
      "apps/site": "Not run, since the change does not affect it",
      "packages/orders": expect.stringContaining("Unscored. Your tests fail"),
      "packages/pricing": expect.stringMatching(/^[\d.]+%/),
    });

    const stored = await readTables(team.services, scored.organizationId);
    expect(JSON.stringify([stored, team.worker.logs])).not.toContain(registry.token);
    const search = (text) =>
      spawnSync("grep", ["-rqF", "-e", text, `${team.worker.dataDir}/cache`]).status;
    expect([search("toCents"), search(registry.token)]).toEqual([0, 1]);
  },
);

test("a Poetry service's pull request runs only what it affects, and flaky tests decide nothing", async () => {
  const team = await startTeam({
    ...slowService({ modules: 3, testSeconds: 0.02 }),
    "proctor.yaml": "score:\n  slowSuite: 0.3\n",
  });
  const first = await team.latestRun();
  expect(first.failure).toBeNull();
  const whole = await getRunReport(team.admin, first.id);
  const verdictsIn = (path) => verdictsOf({ files: { [path]: whole.files[path] } });
  // Only the first module has flaky tests.
  expect(verdictsIn("billing/region_1.py")).toMatchObject({
    "if days >= 30:": "missed",
    "return 1": "caught",
  });
  expect(verdictsIn("billing/region_0.py")["return percent(cents, 3) - 30"]).toBe("caught");

  const pull = await team.pullRequest(tenLineChange(1));
  const report = await getRunReport(team.admin, pull.id);
  expect(report.proctor.recalledTests).toBe(26);
  expect(verdictsOf({ files: { "a.py": report.files["billing/region_1.py"] } })).toMatchObject({
    "if streak > 3:": "missed",
    "earned -= streak * 5": "caught",
  });
  expect(tallyReport(report).missed).toBeGreaterThan(0);
  expect(pull.timings).toMatchObject({ install: expect.any(Number), faults: expect.any(Number) });
});
