import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { NotFoundError } from "../access/errors.ts";
import { getRepository } from "../repositories/get-repository.ts";
import { startRun } from "../runs/start-run.ts";
import { StaleAttemptError } from "../steps/attempt.ts";
import { renewLease } from "../steps/renew-lease.ts";
import { GitHubScene } from "../testing/github-scene.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { receiveWebhook } from "../webhooks/receive-webhook.ts";
import { openInstallation } from "./open-installation.ts";
import { sweepInstallations } from "./sweep-installations.ts";

let scene;
beforeAll(async () => {
  scene = await GitHubScene.start({ maxPageSize: 2 });
});
afterAll(() => scene.stop());
afterEach(() => expect(scene.errors.splice(0)).toEqual([]));

const SCORED = { report: reportOf({ "shop.py": [mutant("f1", "Killed")] }) };
const edit = (text) => ({ files: { "shop.py": text } });
const summary = async (repository) =>
  (await scene.runs(repository)).map((run) => [
    run.branch,
    run.commitSha,
    run.position,
    run.status,
  ]);
const checks = (repository, sha) =>
  repository.checkRuns(sha).map((check) => check.conclusion ?? check.status);
const column = async (repository, name) => {
  const sql = `SELECT ${name} AS value FROM repositories WHERE id = $1`;
  return (await scene.services.sql(sql, [await scene.idOf(repository)]))[0].value;
};

test("installing scores the default branch of every repository, over several pages of them", async () => {
  const { org, repository } = await scene.team();
  const all = [repository];
  for (const name of ["a", "b", "c", "d"]) all.push(await scene.repository(org, name));
  const empty = await scene.github.addRepository({ owner: org, name: "empty" });
  await scene.github.install(org, "all");
  await scene.settle();

  for (const each of all) {
    expect(await summary(each)).toEqual([["main", each.head(), 1, "queued"]]);
    expect(each.checkRuns(each.head())).toMatchObject([
      { name: "Proctor / branch", status: "queued" },
    ]);
  }
  expect(await scene.runs(empty)).toEqual([]);
});

test("a webhook with a wrong signature is refused and stores nothing", async () => {
  const webhook = { id: "forged", event: "installation", body: '{"installation":{"id":1}}' };
  for (const signature of [null, "", "sha256=", `sha256=${"0".repeat(64)}`, "é"]) {
    expect(await receiveWebhook({ ...webhook, signature })).toBe("unsigned");
  }
  expect(await scene.services.sql("SELECT 1 FROM webhook_deliveries WHERE id = 'forged'")).toEqual(
    [],
  );
});

test("webhooks that come twice and backwards give one run, of the newest commit", async () => {
  const { org, repository } = await scene.team();
  scene.github.webhooks.hold();
  await scene.github.install(org, [repository]);
  await repository.commit(edit("a - b\n"));
  const newest = await repository.commit(edit("a * b\n"));
  await scene.github.webhooks.release({ reverse: true, twice: true });
  await scene.settle();
  expect(await summary(repository)).toEqual([["main", newest, 1, "queued"]]);

  await scene.github.webhooks.redeliver(scene.github.webhooks.deliveries.at(-1).id);
  await scene.settle();
  expect(await scene.runs(repository)).toHaveLength(1);
  expect(checks(repository, newest)).toEqual(["queued"]);
});

test("a force push to an older commit comes later in the branch's history", async () => {
  const { repository } = await scene.installedTeam();
  const first = repository.head();
  const second = await repository.commit(edit("a - b\n"));
  await scene.settle();
  await repository.forcePush("main", first);
  await scene.settle();
  expect((await summary(repository)).map(([, sha, position]) => [sha, position])).toEqual([
    [first, 1],
    [second, 2],
    [first, 3],
  ]);
});

test("another branch is scored only when a pattern names it, and not once deleted", async () => {
  const { repository } = await scene.installedTeam();
  await scene.services.sql(
    "UPDATE repositories SET branch_patterns = '{release/*}' WHERE github_id = $1",
    [repository.id],
  );
  await repository.commit({ ...edit("1\n"), branch: "topic" });
  const sha = await repository.commit({ ...edit("2\n"), branch: "release/1" });
  await scene.settle();
  await repository.deleteBranch("release/1");
  await scene.settle();
  expect((await summary(repository)).slice(1)).toEqual([["release/1", sha, 1, "cancelled"]]);
  expect(checks(repository, sha)).toEqual(["cancelled"]);
});

test("a renamed repository keeps its history, even if that event is lost", async () => {
  const { org, repository } = await scene.installedTeam();
  const id = await scene.idOf(repository);
  scene.github.webhooks.hold();
  await repository.rename("store");
  scene.github.webhooks.drop();
  const sha = await repository.commit(edit("a - b\n"));
  await scene.settle();
  expect([await scene.idOf(repository), await column(repository, "name")]).toEqual([
    id,
    `${org}/store`,
  ]);
  expect(checks(repository, sha)).toEqual(["queued"]);
});

test("a new default branch is scored", async () => {
  const { repository } = await scene.installedTeam();
  const sha = await repository.commit({ ...edit("1\n"), branch: "trunk" });
  await repository.setDefaultBranch("trunk");
  await scene.settle();
  expect((await summary(repository)).at(-1)).toEqual(["trunk", sha, 1, "queued"]);
});

test("a removed repository is hidden, its run stopped, and it comes back with its history", async () => {
  const { owner, repository, installation } = await scene.installedTeam();
  await scene.finish(repository, SCORED);
  const sha = await repository.commit(edit("a - b\n"));
  await scene.settle();
  const attempt = await scene.begin(repository);
  const [viewer, id] = [await scene.signIn(owner), await scene.idOf(repository)];
  await getRepository(viewer, id);

  await installation.remove(repository);
  await scene.settle();
  await expect(getRepository(viewer, id)).rejects.toThrow(NotFoundError);
  await expect(renewLease(attempt)).rejects.toThrow(StaleAttemptError);

  await installation.add(repository);
  await scene.settle();
  const statuses = (await scene.runs(repository)).map(({ status }) => status);
  expect(statuses).toEqual(["succeeded", "cancelled", "queued"]);
  expect(checks(repository, sha)).toEqual(["cancelled", "queued"]);
});

test("what a deleted installation held is erased after thirty days", async () => {
  const { org, repository, installation } = await scene.installedTeam();
  await installation.delete();
  await scene.reconcile(org);
  expect(await summary(repository)).toMatchObject([{ 3: "cancelled" }]);

  const where = "WHERE github_id = $1";
  await scene.services.sql(
    `UPDATE repositories SET removed_at = now() - interval '31 days' ${where}`,
    [repository.id],
  );
  await scene.reconcile(org);
  expect(await scene.services.sql(`SELECT 1 FROM repositories ${where}`, [repository.id])).toEqual(
    [],
  );
});

test("a deletion that arrives after the next installation does not undo it", async () => {
  const { org, repository, installation } = await scene.installedTeam();
  scene.github.webhooks.hold();
  await installation.delete();
  await scene.github.install(org, [repository]);
  await scene.github.webhooks.release({ reverse: true });
  await scene.settle();
  expect(await column(repository, "removed_at")).toBeNull();
  expect((await summary(repository)).at(-1)[3]).toBe("queued");
});

test("a suspension stops runs and shuts people out, and its end makes up for it", async () => {
  const { owner, repository, installation } = await scene.installedTeam();
  const [viewer, id] = [await scene.signIn(owner), await scene.idOf(repository)];
  await getRepository(viewer, id);
  await installation.suspend();
  await scene.settle();
  await expect(startRun(viewer, { repositoryId: id })).rejects.toThrow(NotFoundError);

  await installation.unsuspend();
  await scene.settle();
  expect(checks(repository, repository.head())).toEqual(["cancelled", "queued"]);
});

test("a transferred repository starts afresh with its new owner, and the old one loses it", async () => {
  const { org, repository } = await scene.installedTeam();
  const before = await scene.idOf(repository);
  const other = await scene.team();
  await scene.github.install(other.org, "all");
  await other.repository.rename("other");
  await repository.transfer(other.org);
  await scene.reconcile(org);
  expect(await scene.idOf(repository)).not.toBe(before);
  expect(await summary(repository)).toEqual([["main", repository.head(), 1, "queued"]]);
  const [old] = await scene.services.sql("SELECT removed_at FROM repositories WHERE id = $1", [
    before,
  ]);
  expect(old.removed_at).toBeInstanceOf(Date);
});

test("the schedule finds an installation, a push, a pull request and a merge group that no webhook told of", async () => {
  const { org, repository } = await scene.team();
  scene.github.webhooks.hold();
  await scene.github.install(org, [repository]);
  await scene.services.sql("UPDATE github_app SET reconcile_at = 'epoch'");
  await sweepInstallations();
  await scene.settle();
  await scene.settle();
  expect(await scene.runs(repository)).toHaveLength(1);

  await repository.commit(edit("a - b\n"));
  await repository.commit({ ...edit("1\n"), branch: "topic" });
  await (await repository.openPullRequest({ head: "topic" })).enqueue();
  scene.github.webhooks.drop();
  await scene.reconcile(org);
  const origins = (await scene.runs(repository)).map(({ origin }) => origin);
  expect(origins).toEqual(["branch", "branch", "merge_group", "pull_request"]);
  await scene.reconcile(org);
  expect(await scene.runs(repository)).toHaveLength(4);
});

test("a rate limit stops every request until it ends, and loses nothing", async () => {
  const { repository } = await scene.installedTeam();
  scene.github.failNext({ path: /\/git\/ref\//, status: 403, headers: { "retry-after": "600" } });
  await repository.commit(edit("a - b\n"));
  await scene.settle();
  expect(scene.errors.splice(0)).toHaveLength(1);

  const asked = scene.github.requests.length;
  const sha = await repository.commit(edit("a * b\n"));
  await scene.settle();
  expect(scene.github.requests).toHaveLength(asked);
  await scene.waitOut();
  expect(checks(repository, sha)).toEqual(["queued"]);
});

test("a redelivery starts a failed webhook again at once", async () => {
  const { repository } = await scene.installedTeam();
  scene.github.failNext({ path: /\/git\/ref\//, status: 502 });
  await repository.commit(edit("a - b\n"));
  await scene.settle();
  expect(scene.errors.splice(0)).toHaveLength(1);
  expect(await scene.runs(repository)).toHaveLength(1);

  await scene.github.webhooks.redeliver(scene.github.webhooks.deliveries.at(-1).id);
  await scene.settle();
  expect(await scene.runs(repository)).toHaveLength(2);
});

test("an installer lands on the first run with no webhook, and a stranger with that id on nothing", async () => {
  const { org, owner, repository } = await scene.team();
  scene.github.webhooks.hold();
  const { id } = await scene.github.install(org, [repository]);
  scene.github.webhooks.drop();
  const stranger = await scene.signIn(scene.user());
  await expect(openInstallation(stranger, id)).rejects.toThrow(NotFoundError);

  const viewer = await scene.signIn(owner);
  expect(await openInstallation(viewer, id)).toBe("not-yet");
  await scene.settle();
  const [run] = await scene.runs(repository);
  expect(await openInstallation(viewer, id)).toEqual({ runId: run.id });
  await expect(openInstallation(stranger, id)).rejects.toThrow(NotFoundError);
  await scene.finish(repository, SCORED);
  expect(await openInstallation(viewer, id)).toEqual({ organizationId: run.organizationId });
});
