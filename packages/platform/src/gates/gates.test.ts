import { NO_MODEL_USAGE } from "@proctor/core";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import * as publicFace from "../index.ts";
import { ON_A_CHECK, checked, weakening } from "../testing/checks.ts";
import { GitHubScene } from "../testing/github-scene.ts";
import { claimRun } from "../testing/seed.ts";
import { followNextDelivery } from "../webhooks/follow-next-delivery.ts";

const platform = { ...publicFace };
let scene;
beforeAll(async () => {
  scene = await GitHubScene.start({ maxPageSize: 2 });
});
afterAll(() => scene.stop());
afterEach(() => expect(scene.errors.splice(0)).toEqual([]));

const SKIP = weakening("skip");
const CHANGED = weakening("total", { gate: "ownership", rule: "behaviour-changed" });
const RUNNING = ["ownership", "validation", "strength"];

async function pullRequest({ isFork = false, byOwner = false } = {}) {
  const { repository, owner, org } = await scene.installedTeam();
  const author = byOwner ? owner : scene.user();
  if (!byOwner) await repository.grant(author, isFork ? "read" : "write");
  const from = isFork ? await repository.fork(author) : repository;
  const push = () => from.commit({ files: { "a.md": crypto.randomUUID() }, branch: "work" });
  await push();
  const pull = await repository.openPullRequest({ head: "work", from, author });
  await scene.settle();
  const checks = (sha = pull.headSha) => repository.checkRuns(sha, "Proctor / check");
  const latest = async () => (await scene.runs(repository, "check")).at(-1);
  const admin = await scene.signIn(owner);
  return {
    repository,
    owner,
    org,
    author,
    pull,
    push,
    checks,
    latest,
    admin,
    repositoryId: await scene.idOf(repository),
    finish: (...args) => scene.finish(repository, checked(...args)),
    begin: () => scene.begin(repository, undefined, "check"),
    state: async (sha) => {
      await scene.settle();
      const { conclusion, status } = checks(sha).at(-1);
      return conclusion ?? status;
    },
    accept: async (findingId, reason = "Agreed") =>
      platform.acceptFinding(admin, { runId: (await latest()).id, findingId, reason }),
    member: async (role) => {
      const login = scene.user();
      await repository.grant(login, role);
      return login;
    },
  };
}

test("a pull request gets a second check, which only a pass lets merge", async () => {
  const { repository, pull, push, finish, state, checks } = await pullRequest();
  const names = repository.checkRuns(pull.headSha).map(({ name }) => name);
  expect(names.sort()).toEqual(["Proctor", "Proctor / check"]);
  await finish([{ ...SKIP, message: "Skipped, @everyone <b>", before: "```" }]);
  expect(checks()).toMatchObject([
    {
      conclusion: "failure",
      output: { title: "Failed: 1 blocking finding" },
      annotations: [{ path: "test_shop.py", start_line: 3, annotation_level: "failure" }],
    },
  ]);
  expect(checks()[0].output.summary).toContain("`Skipped, @everyone <b>`");

  const states = [];
  for (const outcome of [[[], ["strength"]], [[{ ...SKIP, blocking: false }]]]) {
    await push();
    await finish(...outcome);
    states.push(await state());
  }
  expect(states).toEqual(["action_required", "success"]);
});

test("a run that breaks after its static gates keeps what they found, and never passes", async () => {
  const { begin, push, state, checks } = await pullRequest();
  const failure = { kind: "internal", message: "It broke.", details: [], advice: "Again." };
  const states = [];
  for (const findings of [[SKIP], []]) {
    await push();
    await scene.settle();
    const attempt = await begin();
    await platform.saveCheckSoFar(attempt, checked(findings, RUNNING).check);
    await platform.finishStep(attempt, { failure });
    states.push(await state());
  }
  expect(states).toEqual(["failure", "action_required"]);
  expect(checks()[0].output.summary).toMatch(/It broke[^]*Policy\*\*: passed/);
});

test("with no minutes left a check still starts, and is refused only its sandbox", async () => {
  const { repositoryId, repository, begin, push } = await pullRequest();
  vi.stubEnv("STRIPE_SECRET_KEY", "sk_test_unused");
  onTestFinished(() => void vi.unstubAllEnvs());
  await scene.services.sql("UPDATE repositories SET minutes_cap = 0 WHERE id = $1", [repositoryId]);
  await push();
  await scene.settle();
  expect((await scene.runs(repository)).at(-1).failure.kind).toBe("plan-limit");
  await expect(platform.fundCheck(await begin())).rejects.toMatchObject({
    failure: { kind: "plan-limit" },
  });
});

test("an admin's acceptance is audited, lifts one finding, and holds in that pull request alone", async () => {
  const { repository, admin, push, finish, accept, state, checks, latest } = await pullRequest();
  await finish([SKIP, weakening("wait")]);
  await expect(accept("skip", " \r\n")).rejects.toThrow(/Give a reason/);
  await accept("skip", "Quarantined until Friday");
  expect(await state()).toBe("failure");
  await push();
  await finish([SKIP], ["strength"]);
  expect(await state()).toBe("action_required");
  await push();
  await finish([SKIP]);
  expect(await state()).toBe("success");
  expect(checks()[0].output.summary).toMatch(/Accepted by `user-\w+`: Quarantined until Friday/);

  const { id: runId, organizationId } = await latest();
  await platform.withdrawAcceptance(admin, { runId, findingId: "skip" });
  expect(await state()).toBe("failure");
  expect(JSON.stringify(await platform.listEvents(admin, organizationId))).toMatch(
    /acceptance\.withdrawn.*finding\.accepted.*Quarantined until Friday/,
  );

  await accept("skip");
  const sha = await repository.commit({ files: { "b.md": "" }, branch: "other" });
  await repository.openPullRequest({ head: "other" });
  await finish([SKIP]);
  expect(await state(sha)).toBe("failure");
});

test("a writer cannot dismiss a check's finding as if it were a missed fault", async () => {
  const { repositoryId, author, pull, finish } = await pullRequest();
  await finish([SKIP]);
  const dismissal = { findingIds: [`skip-${pull.number}`], kind: "equivalent", reason: "Mine" };
  await expect(
    platform.dismissFindings(await scene.signIn(author), { repositoryId, ...dismissal }),
  ).rejects.toThrow(platform.NotFoundError);
});

test("a changed behaviour needs another writer's approval of that very commit", async () => {
  const { pull, owner, member, push, finish, accept, state } = await pullRequest({ byOwner: true });
  await finish([CHANGED]);
  await expect(accept("total")).rejects.toThrow(/someone other than/);
  await pull.review(owner, "APPROVED");
  await pull.review(await member("read"), "APPROVED");
  expect(await state()).toBe("failure");

  const reviewer = await member("write");
  const review = await pull.review(reviewer, "APPROVED");
  await pull.review(reviewer, "COMMENTED");
  expect(await state()).toBe("success");
  await review.dismiss();
  expect(await state()).toBe("failure");

  await pull.review(reviewer, "APPROVED");
  await push();
  await finish([CHANGED]);
  expect(await state()).toBe("failure");
  await push();
  await pull.review(reviewer, "APPROVED");
  await finish([CHANGED, SKIP]);
  expect(await state()).toBe("failure");
  await accept("skip");
  expect(await state()).toBe("success");
});

test("a fork's static gates run at once, and the rest once a writer approves", async () => {
  const { repository, owner, author, begin, state, checks } = await pullRequest({ isFork: true });
  const attempt = await begin();
  expect(await platform.fundCheck(attempt)).toBe("awaits-approval");
  const { check } = checked([], RUNNING);
  await platform.finishStep(attempt, { check: { ...check, awaitsApproval: true } });
  expect(await state()).toBe("action_required");
  await repository.requestAction(checks()[0], "approve", author);
  expect(await state()).toBe("action_required");
  await repository.requestAction(checks()[0], "approve", owner);
  expect(await state()).toBe("queued");
  expect(await platform.fundCheck(await begin())).toBe("funded");
});

test("a second pull request of a commit cannot pass it for the first", async () => {
  const { repository, pull, finish, state } = await pullRequest();
  await finish([SKIP]);
  await repository.commit({ files: { "b.md": "" }, branch: "lenient" });
  await repository.openPullRequest({ head: "work", base: "lenient" });
  await finish([]);
  expect(await state()).toBe("action_required");
  await pull.close();
  expect(await state()).toBe("success");
});

test("a merge group takes over what was accepted in its pull requests, and no more", async () => {
  const { repository, owner, pull, finish, accept, state } = await pullRequest();
  await finish([SKIP]);
  await accept("skip");
  const group = await pull.enqueue();
  await finish([SKIP]);
  expect(await state(group.headSha)).toBe("success");
  await repository.rerequestSuite(group.headSha, owner);
  await finish([SKIP, weakening("wait")]);
  expect(await state(group.headSha)).toBe("failure");
});

test("an acceptance reaches the groups that are queued behind its pull request", async () => {
  const { repository, admin, pull, finish, state, latest } = await pullRequest();
  await finish([SKIP]);
  const runId = (await latest()).id;
  await repository.commit({ files: { "b.md": "" }, branch: "other" });
  const other = await repository.openPullRequest({ head: "other" });
  await finish([]);
  const ahead = await pull.enqueue();
  await finish([SKIP]);
  const behind = await other.enqueue(ahead);
  await finish([SKIP]);
  expect(await state(behind.headSha)).toBe("failure");
  await platform.acceptFinding(admin, { runId, findingId: "skip", reason: "Agreed" });
  expect(await state(behind.headSha)).toBe("success");
});

test("a pass against an earlier base does not outlive a check that was cancelled unseen", async () => {
  const { repository, repositoryId, admin, pull, finish, state, latest, checks } =
    await pullRequest();
  await finish([]);
  await repository.commit({ files: { "b.md": "" }, branch: "strict" });
  await pull.retarget("strict");
  const [{ id }] = await scene.services.sql(
    "SELECT installation_id AS id FROM organizations o JOIN repositories r ON r.organization_id = o.id WHERE r.id = $1",
    [repositoryId],
  );
  while (await followNextDelivery(Number(id)));
  expect(checks()).toHaveLength(1);
  await platform.cancelRun(admin, (await latest()).id);
  expect(await state()).toBe("cancelled");
});

test("findings are new, still there, gone and back, in the lists and the trends", async () => {
  const { admin, repositoryId, pull, push, finish, accept } = await pullRequest();
  const view = { kind: "check" };
  const states = async () => {
    const lists = ["open", "gone"].map((state) =>
      platform.listFindings(admin, repositoryId, { ...view, state }),
    );
    return (await Promise.all(lists)).flatMap(({ items }) => items.map(({ state }) => state));
  };
  const seen = [];
  for (const outcome of [[[SKIP]], [[SKIP]], [[], ["policy"]], [[]], [[SKIP]]]) {
    await push();
    await finish(...outcome);
    seen.push(...(await states()));
  }
  expect(seen).toEqual(["new", "still", "still", "gone", "back"]);

  const finding = await platform.getFinding(admin, repositoryId, `skip-${pull.number}`);
  expect(finding).toMatchObject({
    state: "back",
    branch: "main",
    weakening: { rule: "test-skipped" },
  });
  expect(finding.timeline.map(({ type }) => type)).toEqual(["back", "removed", "new"]);
  await accept("skip");
  const { checks, dismissed } = await platform.getTrends(admin, repositoryId);
  const total = (what) => checks.points.reduce((sum, point) => sum + point[what], 0);
  expect([...["found", "gone", "accepted"].map(total), dismissed]).toEqual([2, 1, 1, 0]);
  expect((await platform.listFindings(admin, repositoryId)).counts.dismissed).toBe(0);
  expect((await platform.listFindings(admin, repositoryId, view)).counts.dismissed).toBe(1);
});

test("closing a pull request ends its findings, and opening it again brings them back", async () => {
  const { admin, repositoryId, pull, finish } = await pullRequest();
  await finish([SKIP]);
  const openAfter = async (change) => {
    await change;
    await scene.settle();
    return (await platform.listFindings(admin, repositoryId, { kind: "check" })).counts.open;
  };
  expect([await openAfter(pull.close()), await openAfter(pull.reopen())]).toEqual([0, 1]);
});

async function healable() {
  const team = await pullRequest();
  await team.finish([SKIP]);
  const { id: runId, organizationId } = await team.latest();
  await expect(platform.startHeal(team.admin, runId)).rejects.toThrow(/Models page/);
  await platform.setModelKey(team.admin, organizationId, { provider: "openai", key: "k" });
  const { id: healId } = await platform.startHeal(team.admin, runId);
  return { ...team, runId, healId, organizationId };
}

test("a heal's patch becomes a pull request into the checked branch", async () => {
  const { admin, repository, healId, organizationId } = await healable();
  const { attempt } = await claimRun({ organizationId }, healId);
  const group = { summary: "It is now @everyone.", tests: [{ file: "shop.py", titles: [] }] };
  const files = [{ path: "shop.py", before: "a + b\n", after: "b + a\n" }];
  const result = {
    groups: [{ group, outcome: "healed" }],
    patch: { files },
    usage: NO_MODEL_USAGE,
  };
  await platform.finishStep(attempt, { result });
  await scene.settle();
  const { proposal } = await platform.getHeal(admin, healId);
  expect(repository.pullRequest(proposal.number)).toMatchObject({
    title: "Mend 1 test",
    baseBranch: "work",
    body: expect.stringContaining("`It is now @everyone.`"),
  });
});

test("each operation on a check needs its role, and a stranger finds nothing", async () => {
  const team = await healable();
  const logins = [scene.user(), await team.member("read"), team.author, team.owner];
  const [stranger, ...members] = await Promise.all(logins.map((login) => scene.signIn(login)));
  for (const [name, [role, argumentsOf]] of Object.entries(ON_A_CHECK)) {
    const call = (viewer) => platform[name](viewer, ...argumentsOf(team));
    await expect(call(stranger), name).rejects.toThrow(platform.NotFoundError);
    const rank = ["reader", "writer", "admin"].indexOf(role);
    const refusal = name === "getHeal" ? platform.NotFoundError : platform.ForbiddenError;
    if (rank > 0) await expect(call(members[rank - 1]), name).rejects.toThrow(refusal);
    await call(members[rank]);
  }
});
