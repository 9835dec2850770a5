import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { NO_MODEL_USAGE } from "@proctor/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import * as publicFace from "../index.ts";
import { GitHubScene } from "../testing/github-scene.ts";
import { callCosting, roomsTeam } from "../testing/rooms-team.ts";
import { MUST, ON_ROOMS, problemAt, roomOf, roomsResult } from "../testing/rooms.ts";
import { claimRun, seedFinishedRun, seedOrganization } from "../testing/seed.ts";
import { readTables } from "../testing/tables.ts";

const platform = { ...publicFace };
let scene;
beforeAll(async () => {
  scene = await GitHubScene.start();
});
afterAll(() => scene.stop());

const SEEN = [roomOf("a", [problemAt("keys")])];
const TWO = [roomOf("a", [problemAt("keys"), problemAt("dates", { severity: "critical" })])];
const CLEAN = [roomOf("a")];
const edit = (path) => ({
  result: {
    outcome: "fixed",
    summary: "Fixes #1, closes: team/shop#2, @owner",
    diff: "",
    usage: NO_MODEL_USAGE,
    files: [{ path, before: null, after: "x\n" }],
  },
});
const listed = async ({ admin, repositoryId }, state) =>
  (await platform.listFindings(admin, repositoryId, { kind: "room", state })).items;
const scheduleIsDue = (team) =>
  scene.services
    .sql(
      "UPDATE conductors SET scheduled_at = 'epoch', due_at = 'epoch' WHERE repository_id = $1",
      [team.repositoryId],
    )
    .then(team.settle);

async function signedInWith(team, role) {
  const login = scene.user();
  await team.repository.grant(login, role);
  return scene.signIn(login);
}

test("each operation needs its role and is audited, and a reader sees nothing of rooms", async () => {
  const team = await roomsTeam(scene);
  const { admin, repositoryId, organizationId } = team;
  await platform.startRooms(admin, repositoryId);
  const { attempt } = await team.begin();
  await platform.saveRooms(attempt, [], new Map([["shot", Buffer.of(1)]]));
  await platform.finishStep(attempt, { result: roomsResult(TWO, "flawed") });
  const findingIds = (await listed(team)).map(({ id }) => id);
  const fix = await platform.startFix(admin, repositoryId, findingIds[0]);
  await scene.services.sql("UPDATE conductors SET pause = 'Enough.' WHERE repository_id = $1", [
    repositoryId,
  ]);
  const [reader, writer] = [await signedInWith(team, "read"), await signedInWith(team, "write")];
  const outsiders = [await seedOrganization(), { userId: null }];

  const ids = { repositoryId, runId: attempt.runId, fixId: fix.id, findingIds };
  const events = async () => (await readTables(scene.services, organizationId)).audit_events.length;
  for (const [name, [role, argumentsOf]] of Object.entries(ON_ROOMS)) {
    const call = (viewer) => platform[name](viewer, ...argumentsOf(ids));
    for (const viewer of outsiders)
      await expect(call(viewer), name).rejects.toThrow(platform.NotFoundError);
    await expect(call(role === "admin" ? writer : reader), name).rejects.toThrow(
      /^Not found|^This needs/,
    );
    const before = await events();
    await call(role === "admin" ? admin : writer);
    expect((await events()) - before, name).toBe(name.startsWith("get") ? 0 : 1);
  }

  for (const call of [
    () => platform.getRun(reader, attempt.runId),
    () => platform.getFinding(reader, repositoryId, findingIds[0]),
    () => platform.listFindings(reader, repositoryId, { kind: "room" }),
    () =>
      platform.createShare(admin, { runId: attempt.runId, expiresAt: null, includeSource: true }),
  ])
    await expect(call()).rejects.toThrow(platform.NotFoundError);
  expect((await platform.getTrends(reader, repositoryId)).rooms).toBeNull();
});

describe("a run", () => {
  test("needs no score in a local repository, keeps odd text, counts as an agent run, and its fix is a patch", async () => {
    const admin = await seedOrganization();
    const failure = { kind: "no-tests", message: "", details: [], advice: "" };
    const { repositoryId } = await seedFinishedRun(admin, { failure });
    await expect(platform.startRooms(admin, repositoryId)).rejects.toThrow("no key for a model");
    await platform.setModelKey(admin, admin.organizationId, { provider: "openai", key: "k" });
    const run = await platform.startRooms(admin, repositoryId, {
      scenarios: "1, b",
      variant: "big",
    });
    const { attempt, followUp } = await claimRun(admin, run.id);
    expect(followUp.input).toEqual({ picks: ["1", "b"], variant: "big" });
    const title = "NUL \0 and half a pair \uD83D";
    await platform.finishStep(
      attempt,
      {
        result: roomsResult([roomOf("a", [problemAt("keys", { title })])], "flawed"),
      },
      5,
    );

    expect((await platform.getRoomRun(admin, run.id)).room.problems[0].title).toBe(title);
    const [used] = await scene.services.sql(
      "SELECT agent_runs FROM usage_entries WHERE run_id = $1 AND kind = 'used'",
      [run.id],
    );
    expect(used.agent_runs).toBe(1);
    const [finding] = (await platform.getRooms(admin, repositoryId)).findings;
    expect(finding.issue).toMatchObject({ asks: null, isOwed: false });
    const fix = await platform.startFix(admin, repositoryId, finding.id);
    await platform.finishStep((await claimRun(admin, fix.id)).attempt, edit("MANUAL.md"));
    expect((await platform.getFix(admin, fix.id)).proposal).toEqual({ state: "patch" });

    const { content } = await platform.exportOrganization(admin, admin.organizationId);
    const exported = gunzipSync(await buffer(content))
      .toString()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(exported.find(({ type }) => type === "room").record.problems[0].title).toBe(title);
    await platform.removeRepository(admin, repositoryId);
    const { room_runs, room_records, conductors } = await readTables(
      scene.services,
      admin.organizationId,
    );
    expect([room_runs, room_records, conductors].flat()).toEqual([]);
  });

  test("shows its rooms and cost once cancelled, and what a lost attempt spent still counts", async () => {
    const team = await roomsTeam(scene, { runDollars: "4", monthDollars: "5" });
    const { admin, repositoryId } = team;
    const { id } = await platform.startRooms(admin, repositoryId);
    const lost = await team.begin();
    await platform.releaseStep(lost.attempt);
    await platform.recordRoomCall(lost.attempt, callCosting(3));
    const { attempt, budget, spent } = await team.begin();
    expect([budget.dollars, spent.dollars]).toEqual([4, 3]);
    await platform.saveRooms(
      attempt,
      [roomOf("a", [], { outcome: null, phase: "room", reply: "x".repeat(5e6) })],
      new Map(),
    );

    await platform.startRooms(admin, repositoryId, { scenarios: "b" });
    expect((await team.begin()).budget.dollars).toBe(1);
    await expect(platform.startRooms(admin, repositoryId, { scenarios: "a" })).rejects.toThrow(
      "budget for rooms is spent",
    );

    await platform.cancelRun(admin, id);
    await expect(platform.saveRooms(attempt, CLEAN, new Map())).rejects.toThrow(
      platform.StaleAttemptError,
    );
    const shown = await platform.getRoomRun(admin, id);
    expect(shown).toMatchObject({ usage: { dollars: 3 }, rooms: [{ phase: "room" }] });
    expect(shown.room.reply).toMatch(/^x{16000}\n\[Cut/);
  });

  test("fails where it judged no room, and a failed or breached room makes nothing gone", async () => {
    const team = await roomsTeam(scene);
    await team.run(SEEN);
    const failed = roomOf("a", [], { outcome: "failed", note: "The app died.", results: [] });
    const { failure } = await platform.getRun(team.admin, await team.run([failed], "mended"));
    expect(failure).toMatchObject({ kind: "no-room-judged", details: ["a: The app died."] });
    await team.run([roomOf("a", [], { outcome: "breached" }), roomOf("b")], "mended");
    expect(await listed(team)).toMatchObject([{ state: "still" }]);
  });

  test("that ran out of time counts the rooms that had ended, and waits while a cited file is unchanged", async () => {
    const team = await roomsTeam(scene);
    const cited = [roomOf("a", [problemAt("keys", { marks: ["line:keys", "file:manual"] })])];
    const cutShort = [...CLEAN, roomOf("b", [], { outcome: "cancelled", results: [] })];
    for (const [rooms, docs] of [
      [cited, "flawed"],
      [cutShort, "another file changed"],
    ]) {
      await platform.startRooms(team.admin, team.repositoryId);
      const result = roomsResult(rooms, docs);
      result.digests.files = { "file:manual": "as it was" };
      await platform.finishStep((await team.begin()).attempt, { result });
    }
    expect((await team.overview()).findings).toMatchObject([
      { awaits: expect.stringMatching(/docs that it cites are unchanged.*2 clean runs/) },
    ]);
  });
});

describe("a finding's issue", () => {
  test("is not called completed where its scenario was deleted", async () => {
    const team = await roomsTeam(scene, {});
    await team.run(SEEN);
    const { id } = await platform.startRooms(team.admin, team.repositoryId);
    const result = roomsResult([roomOf("b")], "flawed");
    result.planned.shift();
    await platform.finishStep((await team.begin()).attempt, { result });
    await scene.settle();
    expect(team.repository.issues()).toMatchObject([{ stateReason: "not_planned" }]);
    expect((await platform.getRoomRun(team.admin, id)).findings).toMatchObject([
      { state: "gone", isRemoved: true },
    ]);
  });

  test("is filed once on approval, hears of each sighting, closes on approval and reopens", async () => {
    const team = await roomsTeam(scene);
    const { admin, repositoryId, repository } = team;
    const loud = problemAt("keys", { title: "Ask @owner, closes #1", detail: "```\n@owner" });
    const others = [problemAt("rig", { kind: "harness" }), problemAt("typo", { severity: "low" })];
    await team.run([roomOf("a", [loud, ...others]), roomOf("b", [loud])]);
    const asking = (await team.overview()).findings.filter(({ issue }) => issue.asks);
    expect(asking).toMatchObject([{ issue: { asks: "file" } }]);
    const [{ id }] = asking;
    expect(repository.issues()).toEqual([]);
    await expect(platform.approveIssue(admin, repositoryId, id, "close")).rejects.toThrow(
      "no longer waiting",
    );

    await platform.approveIssue(admin, repositoryId, id, "file");
    scene.github.failNext({ method: "POST", path: /\/issues$/, status: 502, afterEffect: true });
    await scene.settle();
    await scene.waitOut();
    expect(repository.issues()).toMatchObject([
      { labels: ["proctor:room", "proctor:high", "proctor:docs"] },
    ]);
    const [{ body }] = repository.issues();
    expect(body).toContain("`Ask @owner, closes #1`");
    expect(body).toContain("````text\n```\n@owner\n````");
    expect(body).not.toContain(MUST.text);

    scene.github.failNext({ method: "POST", path: /\/comments$/, status: 502, afterEffect: true });
    await team.run(SEEN);
    await scene.waitOut();
    await team.run([roomOf("a"), roomOf("b")], "mended");
    expect(repository.issues()).toMatchObject([
      { state: "open", comments: [expect.stringContaining("Seen again")] },
    ]);
    await platform.approveIssue(admin, repositoryId, id, "close");
    await scene.settle();
    expect(repository.issues()).toMatchObject([{ state: "closed", stateReason: "completed" }]);

    await team.run(SEEN);
    expect(repository.issues()).toMatchObject([
      { state: "open", comments: { length: 3, 2: expect.stringContaining("Back in") } },
    ]);
    const { state, timeline } = await platform.getFinding(admin, repositoryId, id);
    expect([state, ...timeline.map(({ type }) => type)]).toEqual([
      "back",
      "back",
      "not_seen",
      "new",
    ]);
    expect(
      (await platform.getTrends(admin, repositoryId)).rooms.points.map(({ open }) => open),
    ).toEqual([3, 3, 0, 1]);
  });

  test("waits while issues are off, follows a dismissal, and stays closed where a person said not planned", async () => {
    const team = await roomsTeam(scene, {});
    const { admin, repositoryId, repository } = team;
    repository.setHasIssues(false);
    await team.run(SEEN);
    const [{ id, issue }] = (await team.overview()).findings;
    expect(issue).toMatchObject({ asks: "retry", problem: expect.stringContaining("turned off") });
    repository.setHasIssues(true);
    await platform.approveIssue(admin, repositoryId, id, "retry");
    await scene.settle();

    repository.setHasIssues(false);
    await team.run(SEEN);
    expect((await team.overview()).findings).toMatchObject([
      { issue: { asks: "retry", filed: { state: "open" } } },
    ]);
    repository.setHasIssues(true);

    const selection = { repositoryId, findingIds: [id] };
    await expect(
      platform.dismissFindings(admin, { ...selection, kind: "equivalent", reason: "No" }),
    ).rejects.toThrow("another kind");
    await platform.dismissFindings(admin, { ...selection, kind: "wont_fix", reason: "Later" });
    await scene.settle();
    expect(repository.issues()).toMatchObject([{ stateReason: "not_planned" }]);
    await platform.restoreFindings(admin, selection);
    await scene.settle();
    expect(repository.issues()).toMatchObject([{ state: "open" }]);

    repository.closeIssue(1, "not_planned");
    await team.run(SEEN);
    expect(repository.issues()).toMatchObject([{ state: "closed", comments: { length: 2 } }]);
    expect((await team.overview()).findings).toMatchObject([
      { issue: { filed: { state: "declined" } } },
    ]);
  });

  test("is closed as a duplicate by a merge, and reopened when that is undone", async () => {
    const team = await roomsTeam(scene, {});
    const { admin, repositoryId, repository } = team;
    await team.run(TWO);
    const [kept, merged] = (await team.overview()).findings;
    expect((await listed(team)).map(({ severity }) => severity)).toEqual(["critical", "high"]);
    const itsIssue = () =>
      repository.issues().find(({ number }) => number === merged.issue.filed.number);

    await platform.mergeFindings(admin, repositoryId, { keptId: kept.id, mergedId: merged.id });
    await scene.settle();
    expect(itsIssue()).toMatchObject({
      stateReason: "duplicate",
      comments: [expect.stringContaining(`Duplicate of #${kept.issue.filed.number}`)],
    });
    expect((await platform.getFinding(admin, repositoryId, merged.id)).id).toBe(kept.id);
    expect(await listed(team)).toHaveLength(1);

    expect(await platform.splitFinding(admin, repositoryId, kept.id, { originId: merged.id })).toBe(
      merged.id,
    );
    await scene.settle();
    expect(repository.issues().map(({ state }) => state)).toEqual(["open", "open"]);
    expect(await listed(team)).toHaveLength(2);
  });
});

describe("a fix", () => {
  test("may not change a scenario, and once merged is retested until its finding is gone", async () => {
    const team = await roomsTeam(scene, { retests: "on", monthDollars: "10" });
    const { admin, repositoryId, repository } = team;
    // One version both shows it and does not, so one clean run is not enough.
    for (const rooms of [CLEAN, SEEN]) await team.run(rooms);
    const [{ id }] = await listed(team);
    async function fixWith(path) {
      const run = await platform.startFix(admin, repositoryId, id);
      await platform.finishStep((await team.begin("fix")).attempt, edit(path));
      await scene.settle();
      return {
        ...(await platform.getRun(admin, run.id)),
        ...(await platform.getFix(admin, run.id)),
      };
    }
    for (const path of ["QA/scenarios/a.md", "proctor.yaml"])
      expect(await fixWith(path)).toMatchObject({ failure: { details: [path] }, proposal: null });

    const pull = repository.pullRequest((await fixWith("MANUAL.md")).proposal.number);
    expect(pull.body).toContain("```text\nFixes issue #1, closes issue team/shop#2, @owner\n```");
    const holder = await platform.startRooms(admin, repositoryId);
    await team.begin();
    const sha = await pull.merge();
    await team.settle();
    expect((await team.overview()).conductor.problem).toContain("held by runs under way");
    await platform.cancelRun(admin, holder.id);
    await scene.services.sql(
      "UPDATE conductors SET due_at = due_at - interval '10 minutes' WHERE repository_id = $1",
      [repositoryId],
    );
    await team.settle();
    expect((await team.runs()).at(-1)).toMatchObject({ number: 4, commitSha: sha });

    // A person's clean run that overtakes a retest counts, and does not end the retests.
    await platform.saveConductorSettings(admin, repositoryId, { retests: "on" });
    const { attempt } = await team.begin();
    await team.run(CLEAN, "mended");
    await platform.finishStep(attempt, { result: roomsResult(CLEAN, "mended") });
    await team.settle();
    for (let retests = 0; retests < 2; retests += 1) {
      expect(repository.issues()).toMatchObject([{ state: "open" }]);
      await team.finish(CLEAN, "mended");
    }
    expect(repository.issues()).toMatchObject([{ state: "closed" }]);
    expect(await team.runs()).toHaveLength(7);
  });
});

describe("the conductor", () => {
  test("runs a release's commit once, in its place in history, and ignores a draft", async () => {
    const team = await roomsTeam(scene, { onRelease: "on" });
    const { repository } = team;
    const old = repository.head();
    await repository.commit({ files: { "MANUAL.md": "Mended\n" } });
    (await repository.release("draft")).convertToDraft();
    await team.settle();
    await team.run(CLEAN, "mended", 2);

    const release = await repository.release("v1/final", old);
    await team.settle();
    await team.finish(SEEN, "flawed", 1);
    await release.announceAgain();
    await team.settle();
    expect((await team.runs()).map(({ commitSha }) => commitSha)).toEqual([repository.head(), old]);
    expect(await listed(team, "gone")).toHaveLength(1);
    expect(repository.issues()).toEqual([]);
  });

  test("keeps runs in order across a force push, and a release of the tip after them", async () => {
    const team = await roomsTeam(scene, { onRelease: "on" });
    await team.run(CLEAN, "first", 7);
    await platform.startRooms(team.admin, team.repositoryId, { scenarios: "a" });
    const slow = await team.begin();
    await team.run(CLEAN, "mended", 5);
    await platform.finishStep(slow.attempt, { result: roomsResult(SEEN, "flawed", 9) });
    expect(await listed(team, "gone")).toHaveLength(1);

    await team.repository.release("v1");
    await team.settle();
    await team.finish(SEEN, "mended", 5);
    expect(await listed(team)).toMatchObject([{ state: "back" }]);
  });

  test("refuses a schedule that is too frequent, or names no time", async () => {
    const { admin, repositoryId } = await roomsTeam(scene);
    const save = (schedule) => platform.saveConductorSettings(admin, repositoryId, { schedule });
    for (const schedule of ["* * * * *", "0,30 6 * * 1"])
      await expect(save(schedule)).rejects.toThrow("once an hour");
    for (const schedule of ["daily", "0 0 31 2 *", "0 25 * * *"])
      await expect(save(schedule)).rejects.toThrow("five cron fields");
    await save("15 6 * * 1");
    const { scheduledAt } = (await platform.getRooms(admin, repositoryId)).conductor;
    expect(scheduledAt.toUTCString()).toMatch(/^Mon.* 06:15:00/);
  });

  test.each([
    [{ stopAfterRuns: "1" }, "It has started 1 run."],
    [{ stopAfterDollars: "2" }, "Its runs have spent $2"],
    [{ stopsOnSevere: "on" }, "a new high finding", SEEN],
    [{ stopAfterQuietRuns: "1" }, "nothing new in 1 run"],
  ])("with %j pauses its schedule until it is resumed", async (rule, reason, rooms = CLEAN) => {
    const team = await roomsTeam(scene, { schedule: "0 6 * * *", ...rule });
    await scheduleIsDue(team);
    await scheduleIsDue(team);
    await platform.recordRoomCall({ ...team, runId: (await team.runs())[0].id }, callCosting(2));
    await team.finish(rooms);
    await scheduleIsDue(team);
    expect((await team.overview()).conductor.pause).toContain(reason);
    expect(await team.runs()).toHaveLength(1);

    await platform.resumeConductor(team.admin, team.repositoryId);
    await scheduleIsDue(team);
    expect(await team.runs()).toHaveLength(2);
  });
});
