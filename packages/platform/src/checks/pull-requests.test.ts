import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { ForbiddenError, InvalidInputError, NotFoundError } from "../access/errors.ts";
import { approveRun } from "../runs/approve-run.ts";
import { repeatRun } from "../runs/repeat-run.ts";
import { StaleAttemptError } from "../steps/attempt.ts";
import { checkoutToken } from "../steps/checkout-token.ts";
import { dispatchSteps } from "../steps/dispatch-steps.ts";
import { finishStep } from "../steps/finish-step.ts";
import { sweepSteps } from "../steps/sweep-steps.ts";
import { GitHubScene } from "../testing/github-scene.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { dismissFindings } from "../triage/dismiss-findings.ts";

let scene;
beforeAll(async () => {
  scene = await GitHubScene.start({ maxPageSize: 2 });
});
afterAll(() => scene.stop());
afterEach(() => expect(scene.errors.splice(0)).toEqual([]));

const onLine = (line, enclosing) => ({
  enclosing,
  location: { start: { line, column: 3 }, end: { line, column: 4 } },
});
const OLD = mutant("old", "Survived", onLine(1, "total"));
const added = (status) =>
  mutant("added", status, { ...onLine(2, "tax"), replacement: "/", coveredBy: ["t"] });
const failure = (kind) => ({
  failure: { kind, message: "It broke.", details: ["@everyone"], advice: "Mend it." },
});

function scored(...mutants) {
  const report = reportOf({ "shop.py": mutants });
  report.files["shop.py"].source = mutants.length > 1 ? "a + b\nc * d\n" : "a + b\n";
  report.testFiles = { "test_shop.py": { tests: [{ id: "t", name: "test_tax" }] } };
  return { report };
}

/** A pull request that adds line 2 to a repository whose line 1 has a missed fault. */
async function pullRequest({ blocks = false, ...options } = {}) {
  const team = await scene.installedTeam();
  const { repository } = team;
  await scene.finish(repository, scored(OLD));
  const push = (text) => repository.commit({ files: { "shop.py": text }, branch: "tax" });
  await push("a + b\nc * d\n");
  const pull = await repository.openPullRequest({ head: "tax", ...options });
  await scene.settle();
  const files = [{ path: "shop.py", lines: [[2, 2]] }];
  const change = { ancestors: [repository.head()], files, blocks };
  return {
    ...team,
    pull,
    push,
    change,
    finish: (outcome) => scene.finish(repository, outcome, change),
    checks: (sha = pull.headSha) => repository.checkRuns(sha, "Proctor"),
  };
}

const states = (checks) => checks.map((check) => check.conclusion ?? check.status);

test("a new missed fault gets one check, an annotation on its line, and one comment", async () => {
  const { pull, finish, checks } = await pullRequest();
  expect(states(checks())).toEqual(["queued"]);
  await finish(scored(OLD, added("Survived")));

  expect(checks()).toMatchObject([
    {
      name: "Proctor",
      conclusion: "neutral",
      output: { title: "1 new missed fault" },
      annotations: [{ path: "shop.py", start_line: 2, annotation_level: "warning" }],
    },
  ]);
  const [{ body }, ...others] = pull.comments();
  expect(others).toEqual([]);
  for (const text of [body, checks()[0].output.summary]) {
    expect(text).toContain("#### What depends on this exact value?");
    expect(text).toContain("```diff\n- c * d\n+ c / d\n```");
    expect(text).toContain("Nearest test file: `test_shop.py`");
    expect(text).toContain("`proctor score --only added --min-score 100`");
    expect(text).toMatch(
      /\[`added`\]\(https:\/\/proctor.example\/repositories\/.*\/findings\/added\)/,
    );
    expect(text).not.toContain("Fault old");
  }
});

test("there is no comment while there is nothing to say, and then one, edited in place", async () => {
  const { pull, push, finish, checks, owner } = await pullRequest();
  for (const text of ["One", "Two", "<!-- proctor -->\nThree"]) pull.addComment(owner, text);
  await finish(scored(OLD, added("Killed")));
  expect([states(checks()), pull.comments().length]).toEqual([["success"], 3]);

  await push("weaker\n");
  await finish(scored(OLD, added("Survived")));
  const { id } = pull.comments()[3];
  await push("stronger\n");
  await finish(scored(OLD, added("Killed")));
  expect(pull.comments().slice(2)).toMatchObject([
    { body: "<!-- proctor -->\nThree" },
    { id, body: expect.stringContaining("No new missed fault") },
  ]);
});

test("blocking fails on a new missed fault, until it is dismissed, and never on an old one", async () => {
  const { repository, owner, push, finish, checks } = await pullRequest({ blocks: true });
  await finish(scored(OLD, added("Killed")));
  expect(states(checks())).toEqual(["success"]);
  await push("weaker\n");
  await finish(scored(OLD, added("Survived")));
  expect(checks()).toMatchObject([
    { conclusion: "failure", annotations: [{ annotation_level: "failure" }] },
  ]);

  const dismiss = async (id) =>
    dismissFindings(await scene.signIn(owner), {
      repositoryId: await scene.idOf(repository),
      findingIds: [id],
      kind: "equivalent",
      reason: "Same",
    });
  await dismiss("old");
  const requests = scene.github.requests.length;
  await scene.settle();
  expect(scene.github.requests.slice(requests)).toEqual([]);
  await dismiss("added");
  await scene.settle();
  expect(states(checks())).toEqual(["success"]);
});

test.each(["red-baseline", "internal", "no-tests"])(
  "a run that ends in %s fails its check, and takes back what the comment said",
  async (kind) => {
    const { pull, push, finish, checks } = await pullRequest();
    await finish(scored(OLD, added("Survived")));
    await push("broken\n");
    await finish(failure(kind));
    expect(states(checks())).toEqual(["failure"]);
    expect(pull.comments()[0].body).toContain("```text\nIt broke.\n  @everyone\nMend it.\n```");
  },
);

test("a repository that never had tests is not marked as broken", async () => {
  const { repository } = await scene.installedTeam();
  await scene.finish(repository, failure("no-tests"));
  expect(states(repository.checkRuns(repository.head()))).toEqual(["neutral"]);
});

test("a run that left faults unexamined is not a success", async () => {
  const { finish, checks } = await pullRequest();
  await finish(scored(OLD, { ...added("Pending"), statusReason: "Beyond the time budget" }));
  expect(states(checks())).toEqual(["neutral"]);
});

test("a run whose workers keep dying ends its check", async () => {
  const { repository, checks } = await pullRequest();
  for (let attempt = 0; attempt < 3; attempt += 1) {
    await scene.begin(repository);
    await scene.settle();
    expect(states(checks())).toEqual(["in_progress"]);
    await scene.services.expireLeases();
    await sweepSteps();
  }
  await scene.settle();
  expect(states(checks())).toEqual(["failure"]);
});

test("a newer commit cancels the older run, whose worker can write no more", async () => {
  const { repository, pull, push, change, checks } = await pullRequest();
  const older = pull.headSha;
  const attempt = await scene.begin(repository, change);
  await push("newer\n");
  await scene.settle();
  await expect(finishStep(attempt, scored(OLD))).rejects.toThrow(StaleAttemptError);
  expect([states(checks(older)), states(checks())]).toEqual([["cancelled"], ["queued"]]);
});

test("closing cancels the run, and reopening or another base starts one", async () => {
  const { repository, pull, checks } = await pullRequest();
  await pull.close();
  await scene.settle();
  await pull.reopen();
  await scene.settle();
  await repository.commit({ files: { "a.md": "" }, branch: "next" });
  await pull.retarget("next");
  await scene.settle();
  expect(states(checks())).toEqual(["cancelled", "cancelled", "queued"]);
  expect((await scene.runs(repository)).at(-1).baseBranch).toBe("next");
});

test("a draft waits until it is ready, and a bot's pull request does not", async () => {
  const { pull, checks } = await pullRequest({ draft: true });
  expect(checks()).toEqual([]);
  await pull.ready();
  await scene.settle();
  expect(states(checks())).toEqual(["queued"]);
  expect(states((await pullRequest({ author: "agent[bot]" })).checks())).toEqual(["queued"]);
});

test("each commit of a fork waits for a writer's approval", async () => {
  const { repository, owner } = await scene.installedTeam();
  const stranger = scene.user();
  await repository.grant(stranger, "read");
  const fork = await repository.fork(stranger);
  await fork.commit({ files: { "shop.py": "1\n" } });
  const pull = await repository.openPullRequest({ head: "main", from: fork, author: stranger });
  const checks = () => repository.checkRuns(pull.headSha, "Proctor");
  await scene.settle();

  await repository.requestAction(checks()[0], "approve", stranger);
  await repository.rerequestSuite(pull.headSha, owner);
  await scene.settle();
  expect(states(checks())).toEqual(["action_required"]);
  await repository.requestAction(checks()[0], "approve", owner);
  await scene.settle();
  expect(states(checks())).toEqual(["action_required", "queued"]);

  await fork.commit({ files: { "shop.py": "2\n" } });
  await scene.settle();
  const { id, status } = (await scene.runs(repository)).at(-1);
  expect(status).toBe("held");
  await expect(approveRun(await scene.signIn(stranger), id)).rejects.toThrow(ForbiddenError);
  await approveRun(await scene.signIn(owner), id);
  await scene.settle();
  expect(states(checks())).toEqual(["action_required", "queued"]);
});

test("a merge group gets the pull request's check, which leaving the queue ends for good", async () => {
  const { repository, owner, pull, finish, checks } = await pullRequest();
  await finish(scored(OLD, added("Survived")));
  const group = await pull.enqueue();
  await scene.settle();
  expect(checks(group.headSha)).toMatchObject([{ name: "Proctor", status: "queued" }]);
  expect((await scene.runs(repository)).at(-1)).toMatchObject({ baseBranch: "main" });
  await group.destroy();
  await scene.settle();
  await repository.rerequestSuite(group.headSha, owner);
  await scene.settle();
  expect(checks(group.headSha)).toMatchObject([
    { conclusion: "neutral", output: { title: "Not scored" } },
  ]);
});

test("a re-run button repeats a run once, and only for a commit that is still the head", async () => {
  const { repository, pull, push, finish, checks, owner } = await pullRequest();
  await finish(failure("internal"));
  await repository.rerequest(checks()[0], owner);
  await repository.rerequestSuite(pull.headSha, owner);
  await scene.settle();
  expect(states(checks())).toEqual(["failure", "queued"]);

  const [older, run] = [pull.headSha, (await scene.runs(repository)).at(-1)];
  await push("newer\n");
  await scene.settle();
  await repository.rerequestSuite(older, owner);
  await scene.settle();
  expect(states(checks(older))).toEqual(["failure", "cancelled"]);
  await expect(repeatRun(await scene.signIn(owner), run.id)).rejects.toThrow(InvalidInputError);
});

test("answers that are lost on the way repeat no check, annotation or comment", async () => {
  const { pull, push, finish, checks } = await pullRequest();
  for (const [method, path] of [
    ["POST", /check-runs$/],
    ["POST", /comments$/],
  ]) {
    scene.github.failNext({ method, path, status: 502, afterEffect: true });
  }
  const sha = await push("weaker\n");
  await finish(scored(OLD, added("Survived")));
  await scene.waitOut();
  await scene.waitOut();
  expect(scene.errors.splice(0)).toHaveLength(2);
  expect(checks(sha)).toMatchObject([{ conclusion: "neutral", annotations: [{ start_line: 2 }] }]);
  expect(pull.comments()).toHaveLength(1);
});

test("a check whose details GitHub keeps refusing still gets its conclusion", async () => {
  const { finish, checks } = await pullRequest();
  scene.github.failNext({ method: "PATCH", path: /check-runs/, status: 422, times: 3 });
  await finish(scored(OLD, added("Survived")));
  for (let tries = 0; tries < 3; tries += 1) await scene.waitOut();
  expect(scene.errors.splice(0)).toHaveLength(3);
  expect(checks()).toMatchObject([{ conclusion: "neutral", annotations: [] }]);
});

test("with no score for its base, a known finding neither blocks nor lets the check be green", async () => {
  const { repository, change, checks } = await pullRequest({ blocks: true });
  const files = [{ path: "shop.py", lines: [[1, 1]] }];
  await scene.finish(repository, scored(OLD), { ...change, files, ancestors: ["0".repeat(40)] });
  expect(checks()).toMatchObject([
    { conclusion: "neutral", output: { title: "1 missed fault that may be new" } },
  ]);
});

test("a second pull request of a blocked commit cannot lift the block", async () => {
  const { repository, change, finish, checks } = await pullRequest({ blocks: true });
  await finish(scored(OLD, added("Survived")));
  await repository.commit({ files: { "a.md": "" }, branch: "lenient" });
  await repository.openPullRequest({ head: "tax", base: "lenient" });
  await scene.finish(repository, scored(OLD, added("Survived")), { ...change, blocks: false });
  expect(states(checks())).toEqual(["failure", "failure"]);
});

test("a check that GitHub could not be told of for a while is told at the next comparison", async () => {
  const { org, repository, change, checks } = await pullRequest();
  const attempt = await scene.begin(repository, change);
  await scene.settle();
  await finishStep(attempt, scored(OLD));
  scene.github.failNext({ method: "GET", path: /\/repos\/[^/]+\/shop$/, status: 404, times: 2 });
  await scene.settle();
  expect(states(checks())).toEqual(["in_progress"]);
  await scene.reconcile(org);
  expect(states(checks())).toEqual(["success"]);
});

test.each([429, 503])("a %i at checkout makes the run wait, and not fail", async (status) => {
  const { repository } = await pullRequest();
  const attempt = await scene.begin(repository);
  scene.github.failNext({ method: "POST", path: /access_tokens$/, status });
  await expect(checkoutToken(attempt)).rejects.toThrow(StaleAttemptError);
  await expect(scene.begin(repository)).rejects.toThrow(NotFoundError);
  expect((await scene.runs(repository)).at(-1).status).toBe("queued");
  await scene.services.sql("UPDATE steps SET not_before = now() WHERE not_before IS NOT NULL");
  expect(await checkoutToken(await scene.begin(repository))).toMatch(/^ghs_/);
});

test("a pull request goes ahead of other repositories' branches, but not of its own base", async () => {
  const { org, repository: busy } = await scene.team();
  const quiet = await scene.repository(org, "quiet");
  await scene.github.install(org, [busy, quiet]);
  await scene.settle();
  await scene.services.sql(`
    UPDATE organizations SET runs_at_once = 1;
    UPDATE steps SET status = 'waiting' WHERE status = 'admitted'`);
  for (const text of ["one", "two"]) {
    await busy.commit({ files: { "a.md": text } });
    await scene.settle();
  }
  await quiet.commit({ files: { "a.md": "" }, branch: "docs" });
  await quiet.openPullRequest({ head: "docs" });
  await scene.settle();

  const [{ organizationId }] = await scene.runs(quiet);
  const order = [];
  while (order.length < 6) {
    await dispatchSteps(organizationId);
    const [{ run_id: id }] = await scene.services.sql(
      "UPDATE steps SET status = 'finished' WHERE organization_id = $1 AND status = 'admitted' RETURNING run_id",
      [organizationId],
    );
    order.push(id);
  }
  const ids = async (repository) => (await scene.runs(repository)).map(({ id }) => id);
  expect(order.slice(1, 4)).toContain((await ids(quiet))[1]);
  expect(order.slice(4)).toEqual((await ids(busy)).slice(1));
});

test.each([
  [false, "neutral"],
  [true, "action_required"],
])(
  "at the plan's limit the pull request says so, and where blocking is %s ends as %s",
  async (blocks, conclusion) => {
    const { finish, push, checks, repository } = await pullRequest({ blocks });
    await finish(scored(OLD));
    vi.stubEnv("STRIPE_SECRET_KEY", "sk_test_unused");
    onTestFinished(() => void vi.unstubAllEnvs());
    const id = await scene.idOf(repository);
    await scene.services.sql("UPDATE repositories SET minutes_cap = 0 WHERE id = $1", [id]);
    await push("a - b\n");
    await scene.settle();
    const [check] = checks(repository.head("tax"));
    expect(check.conclusion).toBe(conclusion);
    expect(JSON.stringify(check)).toMatch(/plan's limit is reached.*cap on worker minutes/);
  },
);
