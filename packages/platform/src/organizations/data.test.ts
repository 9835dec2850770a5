import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { ifUnlocked, organizationOf } from "@proctor/db";
import { startStripe } from "@proctor/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import * as platform from "../index.ts";
import { findInstallations } from "../installations/find-installations.ts";
import { GitHubScene } from "../testing/github-scene.ts";
import { seedAnswers } from "../testing/questions.ts";
import { SECRET_CRITERION, seedRepair } from "../testing/repairs.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { seedFinishedRun, seedOrganization } from "../testing/seed.ts";
import { deliver, subscribe } from "../testing/stripe-scene.ts";
import { readTables } from "../testing/tables.ts";
import { EXPORTED, LEFT_OUT } from "./exported-tables.ts";

let scene;
const sql = (text, values) => scene.services.sql(text, values);
beforeAll(async () => {
  scene = await GitHubScene.start();
});
afterAll(() => scene.stop());

const REPORT = reportOf({ "shop.py": [mutant("f", "Survived")] });

/** Scores it, and leaves a secret of each kind there. */
async function use(admin, repository) {
  await scene.finish(repository, { report: REPORT });
  const [{ id: runId, repositoryId: id, organizationId }] = await scene.runs(repository);
  await seedAnswers(admin, organizationId, runId);
  await seedRepair(admin, organizationId, { repositoryId: id, path: "shop.py" });
  await platform.setVariable(admin, id, { name: "API_KEY", value: "hunter22" });
  await platform.setRegistry(admin, id, {
    kind: "npm",
    url: "npm.example.com",
    secret: "hunter22",
  });
  await platform.saveModelPolicy(admin, organizationId, { attempts: "3" });
  await platform.setSlackWebhook(admin, id, "https://slack.example.com/hunter22");
  await platform.testSlackWebhook(admin, id);
  const request = { name: "ci", scopes: ["read"], repositoryId: id, expiresAt: null };
  const apiToken = await platform.createToken(admin, organizationId, request);
  const badgeToken = await platform.replaceBadgeToken(admin, id);
  const { token } = await platform.createShare(admin, {
    runId,
    expiresAt: null,
    includeSource: true,
  });
  await sql("INSERT INTO finding_aliases VALUES ($1, $2, 'g', 'f')", [organizationId, id]);
  await sql("INSERT INTO verdict_caches VALUES ($1, $2, 'main', '', '')", [organizationId, id]);
  await sql("INSERT INTO conductors VALUES ($1, $2, '{}')", [organizationId, id]);
  await sql("INSERT INTO room_issues VALUES ($1, $2, 'r')", [organizationId, id]);
  const ofRun = [organizationId, runId];
  await sql(
    "INSERT INTO room_runs (organization_id, run_id, trigger, usage) VALUES ($1, $2, 'person', '{}')",
    ofRun,
  );
  await sql("INSERT INTO room_records VALUES ($1, $2, 'a', '{}', '{}')", ofRun);
  await sql("INSERT INTO room_images VALUES ($1, $2, 'shot', 'JPEG')", ofRun);
  await repository.commit({ branch: "proposal", files: { "notes.md": "" } });
  const pull = await repository.openPullRequest({ head: "proposal" });
  await scene.settle();
  return { id, runId, organizationId, pull, secrets: ["hunter22", badgeToken, token, apiToken] };
}

/** An organization on GitHub with a row in every table, and a run that has not ended. */
async function busyTeam() {
  const team = await scene.installedTeam();
  const admin = await scene.signIn(team.owner);
  const used = await use(admin, team.repository);
  const tables = () => readTables(scene.services, used.organizationId);
  expect(filled(await tables())).toEqual(Object.keys(await tables()));
  const remove = (name = team.org) => platform.deleteOrganization(admin, used.organizationId, name);
  return { ...team, ...used, admin, tables, remove };
}

const filled = (tables) => Object.keys(tables).filter((name) => tables[name].length > 0);

async function exported(viewer, organizationId) {
  const { content } = await platform.exportOrganization(viewer, organizationId);
  const text = gunzipSync(await buffer(content)).toString();
  const lines = text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  return { text, lines, of: (wanted) => lines.filter(({ type }) => type === wanted) };
}

describe("an export", () => {
  test("lists every table, as exported or as left out", async () => {
    const tables = await sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
    expect([...Object.keys(EXPORTED), ...Object.keys(LEFT_OUT)].sort()).toEqual(
      tables.map(({ tablename }) => String(tablename)).sort(),
    );
  });

  test("has every row and report of the organization, and no secret", async () => {
    await seedFinishedRun(await seedOrganization(), { report: REPORT });
    const { admin, organizationId, org, runId, secrets, tables } = await busyTeam();
    const { text, lines, of } = await exported(admin, organizationId);
    const rows = await tables();
    for (const [table, { type }] of Object.entries(EXPORTED)) {
      expect(of(type), table).toHaveLength(rows[table].length);
    }
    expect([lines[0].type, lines.at(-1).type]).toEqual(["export", "end"]);
    expect(of("report")).toEqual([{ type: "report", run_id: runId, report: REPORT }]);
    expect(of("result").map(({ result }) => result.version ?? result.report.outcome)).toEqual([
      1,
      1,
      "repaired",
    ]);
    expect(of("task")[0].content.criteria).toEqual([{ text: SECRET_CRITERION }]);
    expect(atob(of("room_image")[0].jpeg)).toBe("JPEG");
    expect(of("answer")[0]).toMatchObject({ answer: { outcome: { value: "90" } } });
    expect(of("audit_event").at(-1)).toMatchObject({
      action: "organization.exported",
      subject: org,
    });
    const sealed = [
      rows.test_variables[0].value,
      rows.registries[0].credentials,
      rows.model_keys[0].key,
      rows.slack_webhooks[0].address,
      rows.api_tokens[0].hash,
    ];
    for (const secret of [...secrets, ...sealed]) expect(text).not.toContain(secret);
  });

  test("says nothing of a repository that the App has lost, and nor does the audit log", async () => {
    const { admin, organizationId, org, installation, tables } = await busyTeam();
    const repository = await scene.repository(org, "crown-jewels");
    await installation.add(repository);
    await scene.settle();
    await sql("UPDATE users SET access_checked_at = NULL");
    const lost = await use(admin, repository);
    const search = () => platform.listEvents(admin, organizationId, { search: "jewels" });
    expect((await search()).events.total).toBe(12);
    await installation.remove(repository);
    await scene.settle();

    const { text, of } = await exported(admin, organizationId);
    const log = JSON.stringify(await platform.listEvents(admin, organizationId));
    for (const word of ["jewels", lost.id, lost.runId]) expect(text + log).not.toContain(word);
    expect((await search()).events.total).toBe(0);
    expect(of("usage_entry")).toHaveLength((await tables()).usage_entries.length);
    expect(of("audit_event").filter(({ subject }) => subject === null)).toHaveLength(12);
  });

  test("is whole across pages, is read no faster than it is taken, and ends with access", async () => {
    const admin = await seedOrganization();
    const { organizationId } = admin;
    const paths = Array.from({ length: 45 }, (_, n) => `"é\n${n}.py`);
    const report = reportOf(
      Object.fromEntries(paths.map((path) => [path, [mutant(path, "Survived")]])),
    );
    await seedFinishedRun(admin, { report });
    await sql(
      `INSERT INTO audit_events SELECT gen_random_uuid(), $1, 'someone', 'thing.done',
         n || (SELECT string_agg(md5(n || ' ' || part), '') FROM generate_series(1, 10) part)
       FROM generate_series(1, 5000) n`,
      [organizationId],
    );
    const { of } = await exported(admin, organizationId);
    expect(of("report")[0].report).toEqual(report);
    expect(of("audit_event")).toHaveLength(5002);
    expect(new Set(of("audit_event").map(({ id }) => id)).size).toBe(5002);

    const { content } = await platform.exportOrganization(admin, organizationId);
    await expect
      .poll(() => content.readableLength, { timeout: 60_000 })
      .toBeGreaterThanOrEqual(content.readableHighWaterMark);
    await sql("UPDATE memberships SET role = 'reader' WHERE user_id = $1", [admin.userId]);
    await expect(buffer(content)).rejects.toThrow(platform.ForbiddenError);
  });
});

describe("deleting an organization", () => {
  const UNINSTALL = { method: "DELETE", path: /^\/app\/installations\/\d+$/ };

  async function expectGone({ org, owner, installation, tables }) {
    expect(filled(await tables())).toEqual([]);
    expect(await sql("SELECT FROM users WHERE name = $1", [owner])).toEqual([]);
    const hints = "SELECT FROM webhook_deliveries WHERE installation_id = $1";
    expect(await sql(hints, [installation.id])).toEqual([]);
    await findInstallations();
    await scene.settle();
    expect(await sql("SELECT FROM organizations WHERE name = $1", [org])).toEqual([]);
  }

  test("leaves no row of it, and all of another's, a member of both included", async () => {
    const [ours, theirs] = [await busyTeam(), await busyTeam()];
    const login = scene.user();
    for (const { repository } of [ours, theirs]) await repository.grant(login, "read");
    const both = await scene.signIn(login);
    expect(await platform.listOrganizations(both)).toHaveLength(2);
    const working = await scene.begin(ours.repository);
    const before = [await ours.tables(), await theirs.tables()];

    await expect(ours.remove(theirs.org)).rejects.toThrow(`Type “${ours.org}”`);
    expect(await ours.tables()).toEqual(before[0]);
    expect(await ours.remove(` ${ours.org.toUpperCase()}\n`)).toBe("deleted");

    expect(await theirs.tables()).toEqual(before[1]);
    await expectGone(ours);
    expect(ours.repository.checkRuns(ours.pull.headSha, "Proctor")).toMatchObject([
      { status: "completed" },
    ]);
    await expect(platform.renewLease(working)).rejects.toThrow(platform.StaleAttemptError);
    expect(await platform.signedInUser(ours.admin.userId)).toBeNull();
    expect(await platform.listOrganizations(both)).toMatchObject([{ name: theirs.org }]);
  });

  test("cancels its subscription first, keeps its data until all is ended, and can be repeated", async () => {
    const team = await busyTeam();
    await using stripe = await startStripe();
    for (const [name, value] of Object.entries(stripe.env)) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
    const payer = { ...team.admin, organizationId: team.organizationId };
    const subscription = await subscribe(stripe, payer, "team");
    scene.github.failNext({ ...UNINSTALL, status: 503 });
    stripe.isAway = true;
    expect([await team.remove(), subscription.status]).toEqual(["owed", "active"]);
    stripe.isAway = false;
    expect([await team.remove(), subscription.status]).toEqual(["owed", "canceled"]);
    expect(await platform.getRunReport(team.admin, team.runId)).toEqual(REPORT);
    expect(await team.remove()).toBe("deleted");
    expect(new Set(await deliver(stripe))).toEqual(new Set(["ignored"]));
    await expectGone(team);
  });

  test("is finished by a worker, however often it fails after the App has gone", async () => {
    const team = await busyTeam();
    scene.github.failNext({ ...UNINSTALL, status: 502, afterEffect: true });
    expect(await team.remove()).toBe("owed");
    const mend = scene.github.failNext({ ...UNINSTALL, status: 503, times: Infinity });
    await scene.settle();
    await scene.settle();
    expect((await team.tables()).memberships).toEqual([]);
    for (let failures = 0; failures < 12; failures += 1) await scene.waitOut();
    mend();
    await scene.waitOut();
    await expectGone(team);
  });

  test("waits for a worker that is serving its installation", async () => {
    const team = await busyTeam();
    await ifUnlocked(`installation ${team.installation.id}`, async () => {
      expect(await team.remove()).toBe("owed");
    });
    await scene.settle();
    await expectGone(team);
  });

  test("empties the local one, which its user can go on using", async () => {
    const local = await platform.localViewer();
    const { runId } = await seedFinishedRun(local, { report: REPORT });
    expect(await platform.deleteOrganization(local, local.organizationId, "local")).toBe("deleted");
    expect(filled(await readTables(scene.services, local.organizationId))).toEqual([]);
    expect(await organizationOf("run", runId)).toBeNull();
    expect(
      await platform.listRepositories(await platform.localViewer(), local.organizationId),
    ).toEqual([]);
  });
});
