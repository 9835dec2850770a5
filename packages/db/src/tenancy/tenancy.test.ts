import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { database } from "../connection.ts";
import {
  organizationOfShare,
  organizationsWithUnfinishedSteps,
  readBlob,
  toBlob,
  withTenant,
  writeBlobs,
} from "../index.ts";
import {
  createOrdinaryOwner,
  runSql,
  testServerUrl,
  useTestDatabase,
} from "../testing/test-database.ts";

const GLOBAL_TABLES = ["_prisma_migrations", "github_app", "users", "webhook_deliveries"];

const APPEND_ONLY = ["audit_events", "usage_entries"];

const LOOKUPS = [
  "organization_of_account",
  "organization_of_customer",
  "organization_of_installation",
  "organization_of_repository",
  "organization_of_run",
  "organization_of_share",
  "organization_of_share_id",
  "organization_of_token",
  "organizations_of_user",
  "organizations_to_reconcile",
  "organizations_with_checks_due",
  "organizations_with_conductors_due",
  "organizations_with_issues_due",
  "organizations_with_messages_due",
  "organizations_with_proposals_due",
  "organizations_with_unfinished_steps",
];

/** An organization with a row in every table. */
function seedOrganization() {
  const organizationId = randomUUID();
  return withTenant(organizationId, async (tx) => {
    const user = await tx.user.create({ data: { name: "user" } });
    await tx.organization.create({ data: { id: organizationId, name: "organization" } });
    await tx.membership.create({ data: { organizationId, userId: user.id, role: "admin" } });
    const { id: repositoryId } = await tx.repository.create({
      data: { organizationId, name: "shop", source: "/shop", sourceKey: "shop" },
    });
    const owner = { organizationId, repositoryId };
    const { id: runId } = await tx.run.create({ data: { ...owner, number: 1, kind: "score" } });
    await tx.step.create({ data: { organizationId, runId, kind: "score" } });
    await tx.grant.create({
      data: { organizationId, userId: user.id, repositoryGithubId: 1, role: "reader" },
    });
    await tx.branch.create({ data: { ...owner, name: "main", position: 1 } });
    await tx.pullRequest.create({
      data: { ...owner, headSha: "", baseBranch: "", number: 1, title: "", isOpen: true },
    });
    await tx.check.create({ data: { organizationId, runId } });
    await tx.proposal.create({ data: { organizationId, runId, contentHash: "" } });
    const answered = { question: "", answer: "", answeredBy: "", answeredAt: new Date() };
    await tx.answer.create({ data: { ...owner, questionId: "q", ...answered } });
    await tx.disagreement.create({
      data: { ...owner, questionId: "q", branch: "main", runId, instead: "", isGone: false },
    });
    await writeBlobs(tx, owner, [toBlob({})]);
    await tx.finding.create({
      data: { ...owner, id: "f", kind: "fault", path: "a.py", description: "" },
    });
    await tx.findingAlias.create({ data: { ...owner, fingerprint: "g", findingId: "f" } });
    await tx.findingSpan.create({
      data: { ...owner, findingId: "f", branch: "main", openedRunId: runId },
    });
    await tx.modelKey.create({ data: { organizationId, provider: "openai", key: "" } });
    await tx.modelPolicy.create({ data: { organizationId, policy: {} } });
    await tx.task.create({ data: { ...owner, path: "a.py", content: {} } });
    await tx.taskRun.create({ data: { organizationId, runId, path: "a.py" } });
    await tx.conductor.create({ data: { ...owner, settings: {} } });
    await tx.roomRun.create({ data: { organizationId, runId, trigger: "person", usage: {} } });
    await tx.roomRecord.create({
      data: { organizationId, runId, label: "a", summary: {}, record: "{}" },
    });
    await tx.roomImage.create({ data: { organizationId, runId, name: "a", content: Buffer.of() } });
    await tx.roomIssue.create({ data: { ...owner, findingId: "f" } });
    await tx.registry.create({ data: { ...owner, url: "", kind: "npm", credentials: "" } });
    await tx.testVariable.create({ data: { ...owner, name: "KEY", value: "" } });
    await tx.verdictCache.create({
      data: { ...owner, owner: "main", conditions: "", content: Buffer.of() },
    });
    await tx.usageEntry.create({
      data: { ...owner, runId, month: new Date(0), kind: "used", seconds: 1, agentRuns: 0 },
    });
    await tx.auditEvent.create({ data: { organizationId, actor: "", action: "", subject: "" } });
    const token = randomUUID();
    await tx.share.create({ data: { organizationId, runId, token, includeSource: true } });
    await tx.apiToken.create({ data: { ...owner, userId: user.id, name: "", hash: token } });
    await tx.slackWebhook.create({ data: { ...owner, address: "" } });
    await tx.slackMessage.create({ data: { ...owner, content: {} } });
    return { ...owner, runId, token };
  });
}

describe.each([
  ["a superuser", testServerUrl],
  ["an ordinary owner", createOrdinaryOwner],
])("connected as %s", (_, ownerUrl) => {
  let scratch, ours, theirs, tables;
  const sql = (text) => runSql(scratch.url, text);
  const as = (id, text, ...values) => withTenant(id, (tx) => tx.$queryRawUnsafe(text, ...values));

  beforeAll(async () => {
    scratch = await useTestDatabase(await ownerUrl());
    const name = new URL(scratch.url).pathname.slice(1);
    await sql(`ALTER DATABASE ${name} SET TimeZone = 'Asia/Kolkata'`);
    [ours, theirs] = [await seedOrganization(), await seedOrganization()];
    const all = await sql(`
      SELECT relname AS name, relrowsecurity AND relforcerowsecurity AS forced,
             CASE relname WHEN 'organizations' THEN 'id' ELSE 'organization_id' END AS tenant
      FROM pg_class
      WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p', 'v', 'm')`);
    tables = all.filter((table) => !GLOBAL_TABLES.includes(table.name));
  });
  afterAll(() => scratch.drop());

  test("every table is a listed global one or has forced row-level security", () => {
    expect(tables.map((table) => table.name)).toContain("runs");
    expect(tables.filter((table) => !table.forced)).toEqual([]);
  });

  test("queries run as a role with no powers, which ends with the transaction", async () => {
    const powers = `SELECT rolsuper OR rolbypassrls OR rolcreaterole OR rolcanlogin AS any
                    FROM pg_roles WHERE rolname = current_user`;
    expect(await as(ours.organizationId, powers)).toEqual([{ any: false }]);
    expect(
      await database().$queryRaw`
        SELECT current_user = session_user AS owner, current_organization() AS tenant`,
    ).toEqual([{ owner: true, tenant: null }]);
  });

  test("a tenant reads its own rows of every table, and no tenant reads none", async () => {
    for (const { name, tenant } of tables) {
      const read = `SELECT ${tenant} AS id FROM ${name}`;
      expect(await as(ours.organizationId, read), name).toEqual([{ id: ours.organizationId }]);
      expect(await as(null, read), name).toEqual([]);
    }
  });

  test("a tenant cannot change, delete, add to or give rows to another's", async () => {
    for (const { name, tenant } of tables) {
      const write = (text, value = theirs.organizationId) => as(ours.organizationId, text, value);
      const ofTheirs = `WHERE ${tenant} = $1 RETURNING 1`;
      if (!APPEND_ONLY.includes(name)) {
        expect(await write(`UPDATE ${name} SET ${tenant} = ${tenant} ${ofTheirs}`)).toEqual([]);
        expect(await write(`DELETE FROM ${name} ${ofTheirs}`)).toEqual([]);
        await expect(write(`UPDATE ${name} SET ${tenant} = $1`)).rejects.toThrow("row-level");
      }

      const [{ row }] = await as(
        theirs.organizationId,
        `SELECT to_json(t)::text AS row FROM ${name} t`,
      );
      const insert = `INSERT INTO ${name} SELECT * FROM json_populate_record(NULL::${name}, $1)`;
      await expect(write(insert, row)).rejects.toThrow("row-level");
    }
  });

  test.each(APPEND_ONLY)(
    "no row of %s can be changed or deleted, a tenant's own included",
    async (name) => {
      for (const write of [`UPDATE ${name} SET created_at = now()`, `DELETE FROM ${name}`]) {
        await expect(as(ours.organizationId, write)).rejects.toThrow("permission denied");
      }
    },
  );

  test("no foreign key can point at another tenant's row", async () => {
    const keys = await sql(`
      SELECT pg_get_constraintdef(oid) AS key FROM pg_constraint
      WHERE contype = 'f' AND confrelid <> 'users'::regclass`);
    expect(keys.length).toBeGreaterThan(0);
    for (const { key } of keys) {
      expect(key).toMatch(/\(organization_id\b.* (organizations\(id\)|\w+\(organization_id,)/);
    }
    const { organizationId } = ours;
    const data = { organizationId, runId: theirs.runId, token: "t", includeSource: true };
    await expect(withTenant(organizationId, (tx) => tx.share.create({ data }))).rejects.toThrow(
      "Foreign key",
    );
  });

  test("only the named lookups cross tenants, and they return ids", async () => {
    expect(
      await sql(`
        SELECT proname AS name, prorettype::regtype::text AS returns,
               pg_get_userbyid(proowner) = lookup_role() AS confined,
               has_function_privilege('public', oid, 'EXECUTE') AS public
        FROM pg_proc WHERE prosecdef AND pronamespace = 'public'::regnamespace ORDER BY 1`),
    ).toEqual(
      LOOKUPS.map((name) => ({
        name,
        returns: "uuid",
        confined: true,
        public: false,
      })),
    );
    expect(await organizationOfShare(theirs.token)).toBe(theirs.organizationId);
    expect(await organizationOfShare("%\0")).toBeNull();
    expect(new Set(await organizationsWithUnfinishedSteps())).toEqual(
      new Set([ours.organizationId, theirs.organizationId]),
    );
  });

  test.each([
    "UPDATE organizations SET runs_at_once = 0",
    "UPDATE runs SET status = 'succeeded'",
    "UPDATE runs SET status = 'failed'",
    "UPDATE runs SET origin = 'pull_request', position = 1",
    "UPDATE runs SET origin = 'upload', branch = 'main'",
    "UPDATE findings SET dismissal = 'equivalent'",
    "UPDATE steps SET status = 'running'",
    "UPDATE finding_spans SET closed_run_id = opened_run_id",
  ])("a half-written state is refused: %s", async (update) => {
    await expect(as(ours.organizationId, update)).rejects.toThrow("check constraint");
  });

  test("an error rolls the whole transaction back", async () => {
    const failing = withTenant(ours.organizationId, async (tx) => {
      await tx.share.deleteMany();
      await tx.$executeRaw`DELETE FROM steps`;
      throw new Error("stop");
    });
    await expect(failing).rejects.toThrow("stop");
    expect(await as(ours.organizationId, "SELECT 1 FROM shares, steps")).toHaveLength(1);
  });

  test("NUL and lone surrogates are replaced in text and JSON, and kept in a blob", async () => {
    const [typed, stored] = ["a\0b\ud800c😀", "a\uFFFDb\uFFFDc😀"];
    await withTenant(ours.organizationId, async (tx) => {
      const data = { commitSubject: typed, progress: { [typed]: [typed] } };
      expect(await tx.run.update({ where: { id: ours.runId }, data })).toMatchObject({
        commitSubject: stored,
        progress: { [stored]: [stored] },
      });
      expect(await tx.$queryRaw`SELECT unnest(${[typed]}::text[]) AS t`).toEqual([{ t: stored }]);

      const blob = toBlob({ typed });
      await writeBlobs(tx, ours, [blob]);
      expect(await readBlob(tx, ours, blob.hash)).toEqual({ typed });
    });
  });

  test("times are right on a server whose zone is not UTC", async () => {
    const at = new Date("2020-01-01T00:00:00Z");
    await withTenant(ours.organizationId, (tx) => tx.share.updateMany({ data: { expiresAt: at } }));
    expect(
      await as(
        ours.organizationId,
        "SELECT extract(epoch FROM expires_at)::int AS seconds, expires_at AS at FROM shares",
      ),
    ).toEqual([{ seconds: at.getTime() / 1000, at }]);
  });
});
