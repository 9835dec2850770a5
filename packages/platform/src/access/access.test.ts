import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import * as publicFace from "../index.ts";
import { ON_A_CHECK } from "../testing/checks.ts";
import { ON_ANSWERS } from "../testing/questions.ts";
import { ON_A_TASK, ON_A_TASK_RUN } from "../testing/repairs.ts";
import { ON_ROOMS } from "../testing/rooms.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { seedFinishedRun, seedMember, seedOrganization } from "../testing/seed.ts";
import { readTables } from "../testing/tables.ts";
import { startTestServices } from "../testing/test-services.ts";

let services;
beforeAll(async () => {
  services = await startTestServices();
});
afterAll(() => services.stop());

process.env.PROCTOR_ENCRYPTION_KEY = randomUUID();

const platform = { ...publicFace };
const REGISTRY = "https://npm.example.com/";
const WEBHOOK = "https://slack.example.com/hook";
const token = { name: "ci", scopes: ["read"], repositoryId: null, expiresAt: null };
const link = { expiresAt: null, includeSource: true };
const selection = ({ repositoryId }) => ({ repositoryId, findingIds: ["f"] });

/** The lowest role that may call each operation, and its arguments after the viewer. */
const ON_A_TARGET = {
  getRepository: ["reader", (ids) => [ids.repositoryId]],
  getRun: ["reader", (ids) => [ids.runId]],
  getQueuePlace: ["reader", (ids) => [ids.runId]],
  cancelRun: ["writer", (ids) => [ids.queuedRunId ?? ids.runId]],
  getRunOverview: ["reader", (ids) => [ids.runId]],
  getRunFile: ["reader", (ids) => [ids.runId, "a.py"]],
  getRunReport: ["reader", (ids) => [ids.runId]],
  listRunFindings: ["reader", (ids) => [ids.runId]],
  describeRepository: ["reader", (ids) => [ids.repositoryId]],
  getRunContext: ["reader", (ids) => [ids.runId]],
  getTrends: ["reader", (ids) => [ids.repositoryId]],
  compareRuns: ["reader", (ids) => [ids.repositoryId]],
  listFindings: ["reader", (ids) => [ids.repositoryId]],
  getFinding: ["reader", (ids) => [ids.repositoryId, "f"]],
  dismissFindings: ["writer", (ids) => [{ ...selection(ids), kind: "equivalent", reason: "Same" }]],
  restoreFindings: ["writer", (ids) => [selection(ids)]],
  approveRun: ["writer", (ids) => [ids.runId]],
  repeatRun: ["writer", (ids) => [ids.runId]],
  startRun: ["writer", ({ repositoryId }) => [{ repositoryId }]],
  createShare: ["writer", ({ runId }) => [{ runId, ...link }]],
  listShares: ["writer", (ids) => [ids.runId]],
  revokeShare: ["writer", (ids) => [ids.shareId]],
  getSettings: ["admin", (ids) => [ids.repositoryId]],
  saveSettings: ["admin", (ids) => [ids.repositoryId, { branchPatterns: [] }]],
  replaceBadgeToken: ["admin", (ids) => [ids.repositoryId]],
  listVariables: ["admin", (ids) => [ids.repositoryId]],
  setVariable: ["admin", (ids) => [ids.repositoryId, { name: "KEY", value: "secret" }]],
  removeVariable: ["admin", (ids) => [ids.repositoryId, "KEY"]],
  listRegistries: ["admin", (ids) => [ids.repositoryId]],
  setRegistry: ["admin", (ids) => [ids.repositoryId, { kind: "npm", url: REGISTRY, secret: "s" }]],
  removeRegistry: ["admin", (ids) => [ids.repositoryId, REGISTRY]],
  getSlack: ["admin", (ids) => [ids.repositoryId]],
  setSlackWebhook: ["admin", (ids) => [ids.repositoryId, WEBHOOK]],
  testSlackWebhook: ["admin", (ids) => [ids.repositoryId]],
  removeSlackWebhook: ["admin", (ids) => [ids.repositoryId]],
  sliceFindings: ["reader", (ids) => [ids.repositoryId, {}, { after: "", limit: 1 }]],
  uploadReport: ["writer", (ids) => [ids.repositoryId, { branch: "main", report: reportOf({}) }]],
  getSetUp: ["admin", (ids) => [ids.repositoryId]],
  tryDraft: ["admin", (ids) => [ids.repositoryId, ""]],
  removeRepository: ["admin", (ids) => [ids.repositoryId]],
};
const OPERATIONS = {
  ...ON_A_TARGET,
  listRepositories: ["reader", (ids) => [ids.organizationId]],
  getOrganization: ["reader", (ids) => [ids.organizationId]],
  findRepositories: ["reader", (ids) => [ids.organizationId, { limit: 1 }]],
  listTokens: ["reader", (ids) => [ids.organizationId]],
  createToken: ["reader", (ids) => [ids.organizationId, token]],
  getModels: ["admin", (ids) => [ids.organizationId]],
  setModelKey: ["admin", (ids) => [ids.organizationId, { provider: "openai", key: "k" }]],
  removeModelKey: ["admin", (ids) => [ids.organizationId, "openai"]],
  saveModelPolicy: ["admin", (ids) => [ids.organizationId, { attempts: "3" }]],
  listEvents: ["admin", (ids) => [ids.organizationId]],
  exportOrganization: ["admin", (ids) => [ids.organizationId]],
  deleteOrganization: ["admin", (ids) => [ids.organizationId, ids.organizationId]],
  addRepository: ["admin", ({ organizationId }) => [{ organizationId, source: "/srv/other" }]],
};
/** No role decides these. They are tested with the App, and with organizations. */
const WITHOUT_A_TARGET = ["appCreationForm", "createApp", "listOrganizations", "openInstallation"];
/** These exist only with a Stripe key, so billing/billing.test.ts walks them. */
const WITH_BILLING = ["getUsage", "givePlace", "openPortal", "setCap", "startCheckout"];
/** It needs GitHub, so set-up/set-up.test.ts walks it. */
const WITH_GITHUB = ["proposeDraft"];
/** These need a task or a repair, so tasks/tasks.test.ts walks them. */
const WITH_A_TASK = [...Object.keys(ON_A_TASK), ...ON_A_TASK_RUN];
/** These need an answered question, so answers/answers.test.ts walks them. */
const WITH_AN_ANSWER = Object.keys(ON_ANSWERS);
/** These need a pull request's check, so gates/gates.test.ts walks them. */
const WITH_A_CHECK = Object.keys(ON_A_CHECK);
/** These need a room's finding, so rooms/rooms.test.ts walks them. */
const WITH_A_ROOM = Object.keys(ON_ROOMS);
/** Its owner may, whatever their role, so tokens/tokens.test.ts walks it. */
const WITH_A_TOKEN = ["revokeToken"];
/** They change only the history of runs, which is its own record. */
const NOT_AUDITED = ["startRun", "repeatRun"];
const ROLE_BELOW = { writer: "reader", admin: "writer" };

async function seed() {
  const admin = await seedOrganization();
  const report = reportOf({ "a.py": [mutant("f", "Survived")] });
  const { runId, repositoryId } = await seedFinishedRun(admin, { report });
  const share = await platform.createShare(admin, { runId, ...link });
  await platform.setSlackWebhook(admin, repositoryId, WEBHOOK);
  const { id: queuedRunId } = await platform.startRun(admin, { repositoryId });
  return {
    organizationId: admin.organizationId,
    runId,
    queuedRunId,
    repositoryId,
    shareId: share.id,
  };
}

test("every operation that takes a viewer is walked here", () => {
  const takingViewer = Object.keys(platform).filter((name) =>
    /^(async )?function \w+\(viewer\b/.test(String(platform[name])),
  );
  expect(takingViewer.sort()).toEqual(
    [
      ...Object.keys(OPERATIONS),
      ...WITHOUT_A_TARGET,
      ...WITH_BILLING,
      ...WITH_GITHUB,
      ...WITH_A_TASK,
      ...WITH_AN_ANSWER,
      ...WITH_A_CHECK,
      ...WITH_A_ROOM,
      ...WITH_A_TOKEN,
    ].sort(),
  );
});

test.each(Object.entries(OPERATIONS))("%s needs its role", async (name, [role, argumentsOf]) => {
  const ids = await seed();
  const call = (viewer) => platform[name](viewer, ...argumentsOf(ids));

  await expect(call(await seedOrganization())).rejects.toThrow(platform.NotFoundError);
  await expect(call({ userId: null })).rejects.toThrow(platform.NotFoundError);
  if (role in ROLE_BELOW) {
    const junior = await seedMember(ids.organizationId, ROLE_BELOW[role]);
    await expect(call(junior)).rejects.toThrow(platform.ForbiddenError);
  }
  const member = await seedMember(ids.organizationId, role);
  const before = await readTables(services, ids.organizationId);
  await call(member);

  // Whatever changes a row has to say so in the audit log.
  const after = await readTables(services, ids.organizationId);
  const changed = Object.keys(after).filter(
    (table) => !isDeepStrictEqual(before[table], after[table]),
  );
  if (changed.length > 0 && !NOT_AUDITED.includes(name)) expect(changed).toContain("audit_events");
});

describe.each(Object.entries(ON_A_TARGET))("%s", (name, [, argumentsOf]) => {
  test("does not find another organization's, an unknown or a malformed id", async () => {
    const stranger = await seedOrganization();
    const all = (id) => ({ runId: id, repositoryId: id, shareId: id });
    for (const ids of [await seed(), all(randomUUID()), all("1' --\0"), all("")]) {
      const call = platform[name](stranger, ...argumentsOf(ids));
      await expect(call).rejects.toThrow(platform.NotFoundError);
    }
    expect(await platform.listRepositories(stranger, stranger.organizationId)).toEqual([]);
  });
});
