import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import * as platform from "../index.ts";
import { GitHubScene } from "../testing/github-scene.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { roomsTeam } from "../testing/rooms-team.ts";
import { problemAt, roomOf } from "../testing/rooms.ts";
import { seedFinishedRun, seedOrganization } from "../testing/seed.ts";

const WEBHOOK = "https://slack.example.com/services/hunter22";
let scene;
const sql = (text) => scene.services.sql(text);
beforeAll(async () => {
  scene = await GitHubScene.start();
});
beforeEach(() => sql("DELETE FROM slack_messages"));
afterAll(() => scene.stop());

const PATH = "<!channel> & *co*.py";
const scoreOf = (statuses, details) =>
  reportOf(
    { [PATH]: statuses.map((status, n) => mutant(`f${n}`, status, { mutatorName: `kind${n}` })) },
    details,
  );

async function hooked(first) {
  const admin = await seedOrganization();
  const { repositoryId } = await seedFinishedRun(admin, { report: scoreOf(first) });
  await platform.setSlackWebhook(admin, repositoryId, WEBHOOK);
  const score = (statuses, details, commit) =>
    seedFinishedRun(admin, { report: scoreOf(statuses, details) }, commit);
  return { admin, repositoryId, score };
}

async function send(answer = null) {
  const sent = [];
  await platform.sendSlackMessages(async (url, body) => {
    sent.push({ url, ...body });
    return answer;
  });
  return sent;
}

test("a drop and a finding that is back make one message, of plain text and no source", async () => {
  const { score } = await hooked(["Survived", "Killed"]);
  await score(["Killed", "Killed"]);
  expect(await send()).toEqual([]);
  const { runId } = await score(["Survived", "Killed"]);

  const [message, ...others] = (await Promise.all([send(), send(), send()])).flat();
  expect([...others, ...(await send())]).toEqual([]);
  expect(message).toMatchObject({ url: WEBHOOK, mrkdwn: false });
  expect(message.blocks.map(({ text }) => [text.type, text.text])).toEqual([
    [
      "plain_text",
      "shop (main, run 3): the score dropped from 100% to 50%, and 1 finding came back.",
    ],
    ["plain_text", "1 back in &lt;!channel&gt; &amp; *co*.py"],
    ["mrkdwn", `<https://proctor.example/runs/${runId}|Open in Proctor>`],
  ]);
  expect(JSON.stringify(message)).not.toMatch(/Fault f0|a \+ b/);
  expect(JSON.stringify(await sql("SELECT * FROM slack_webhooks, audit_events"))).not.toContain(
    "hunter22",
  );
});

test("a sample, a late run of an old commit and a dismissed finding are no news", async () => {
  const { admin, repositoryId, score } = await hooked(["Survived", "Killed"]);
  await score(["Killed", "Killed"], {}, { depth: 5 });
  await score(["Survived", "Survived"], {}, { depth: 2 });
  const selection = { repositoryId, findingIds: ["f0"] };
  await platform.dismissFindings(admin, { ...selection, kind: "equivalent", reason: "Same" });
  await score(["Survived", "Killed"], { unsampled: 5 }, { depth: 6 });
  expect(await send()).toEqual([]);
});

test("a room's finding that is back is counted, and not described", async () => {
  const team = await roomsTeam(scene);
  await platform.setSlackWebhook(team.admin, team.repositoryId, WEBHOOK);
  await team.run([roomOf("a", [problemAt("keys")])]);
  for (let clean = 0; clean < 2; clean += 1) await team.run([roomOf("a")], "mended");
  expect(await send()).toEqual([]);
  await team.run([roomOf("a", [problemAt("keys")])]);
  const [message] = await send();
  expect(message.text).toMatch(/\(room run 4\): 1 room finding came back\.$/);
  expect(JSON.stringify(message)).not.toContain("keys");
});

test("on GitHub, only the default branch's uploads are news", async () => {
  const { admin, repositoryId } = await roomsTeam(scene);
  await platform.setSlackWebhook(admin, repositoryId, WEBHOOK);
  for (const branch of ["feature", "main"]) {
    for (const mutationScore of [90, 80])
      await platform.uploadReport(admin, repositoryId, { branch, report: { mutationScore } });
  }
  expect([...(await send()), ...(await send())].map(({ text }) => text)).toEqual([
    expect.stringMatching(/\(Stryker: main, run \d\): the score dropped from 90% to 80%\.$/),
  ]);
});

test("Stryker's score drops only against a report with the same mutate, or with none the same files", async () => {
  const { admin, repositoryId } = await hooked(["Killed"]);
  const location = { start: { line: 1, column: 1 }, end: { line: 1, column: 2 } };
  const fileOf = (status) => ({ source: "1", mutants: [{ mutatorName: "One", status, location }] });
  const caught = { "src/a.js": fileOf("Killed") };
  const missed = { "src/a.js": fileOf("Survived") };
  const grown = { ...caught, "src/b.js": fileOf("Survived") };
  for (const [module, before, after, files, messages] of [
    ["other files", ["src/a.js"], ["src/*.js"], grown, 0],
    ["fewer left out", ["src/**/*.js", "!src/b.js"], ["src/**/*.js"], grown, 0],
    ["other lines", ["src/a.js:1-1"], ["src/a.js:1-9"], missed, 0],
    ["unknown, other files", undefined, undefined, grown, 0],
    ["unknown, same files", undefined, undefined, missed, 1],
    ["a new file", ["src/*.js"], ["src/*.js"], grown, 1],
  ]) {
    for (const report of [
      { files: caught, config: { mutate: before } },
      { files, config: { mutate: after } },
    ])
      await platform.uploadReport(admin, repositoryId, { branch: "main", module, report });
    expect(await send(), module).toHaveLength(messages);
  }
});

test("a message waits as Slack asks, and is given up after a refusal or eight tries", async () => {
  const { admin, repositoryId } = await hooked(["Killed"]);
  const last = async () => (await platform.getSlack(admin, repositoryId)).last;
  await platform.testSlackWebhook(admin, repositoryId);
  const busy = { problem: "Busy.", retryAfterSeconds: 600 };
  expect([await send(busy), await send()].map((sent) => sent.length)).toEqual([1, 0]);
  expect(await sql("SELECT FROM slack_messages WHERE due_at > now() + '9 min'")).toHaveLength(1);
  expect(await last()).toMatchObject({ isOwed: true, problem: "Busy." });
  let tries = 1;
  for (let round = 0; round < 10; round += 1) {
    await sql("UPDATE slack_messages SET due_at = 'epoch' WHERE due_at IS NOT NULL");
    tries += (await send(busy)).length;
  }
  expect(tries).toBe(8);

  await platform.testSlackWebhook(admin, repositoryId);
  await send({ problem: "Archived." });
  expect(await last()).toMatchObject({ isOwed: false, problem: "Archived." });
});

test("an address must be https, with no password", async () => {
  const { admin, repositoryId } = await hooked(["Killed"]);
  for (const typed of ["", "hook", "http://slack.example.com/a", "https://a:b@slack.example.com/"])
    await expect(platform.setSlackWebhook(admin, repositoryId, typed)).rejects.toThrow("webhook's");
});
