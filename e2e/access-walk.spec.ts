import { gzipSync } from "node:zlib";
import { expect, test, type Page } from "@playwright/test";
import { startSlack, startStripe, type SlackStandIn, type StripeStandIn } from "@proctor/testkit";
import { query, tableDigests, untilIdle } from "./product/database.ts";
import { allActions, allRoutes, callAction } from "./product/entrances.ts";
import { createApp, newVisitor, signInAs, startHosted, type Hosted } from "./product/hosted.ts";
import { ROOM_FINDINGS, ROOM_PROBLEM, seedRoomRun } from "./product/seed-rooms.ts";
import { open } from "./product/steps.ts";
import { SHIPPING, SOURCE_WORDS } from "./projects/shipping.ts";

/** The operator runs the service. The admin and the reader belong to the team; the stranger has another. */
const PEOPLE = ["operator", "admin", "reader", "stranger", "signedOut"] as const;
type Person = (typeof PEOPLE)[number];
type Ids = Awaited<ReturnType<typeof setTheScene>>;

const NAME = "crown-jewels";
const BADGE_TOKEN = "token-of-the-badge";
const ANSWER = "as the owner wishes";
const SERVER = "openai-compatible";
const FIRST_REPAIR = "WHERE kind = 'repair' AND number = 1";
const TEAM: Person[] = ["admin", "reader"];

/** An address for each route, and who may see it. Others get a 404, or are sent to sign in. */
const GUARDED: Record<string, [(ids: Ids) => string, Person[]]> = {
  "/installed": [(ids) => `/installed?installation_id=${ids.installation}`, TEAM],
  "/organizations/[id]": [(ids) => `/organizations/${ids.organization}`, TEAM],
  "/organizations/[id]/usage": [(ids) => `/organizations/${ids.organization}/usage`, TEAM],
  "/organizations/[id]/export.jsonl.gz": [
    (ids) => `/organizations/${ids.organization}/export.jsonl.gz`,
    ["admin"],
  ],
  "/organizations/[id]/models": [(ids) => `/organizations/${ids.organization}/models`, ["admin"]],
  "/organizations/[id]/settings": [
    (ids) => `/organizations/${ids.organization}/settings`,
    ["admin"],
  ],
  "/repositories/[id]": [(ids) => `/repositories/${ids.repository}`, TEAM],
  "/repositories/[id]/badge.svg": [(ids) => `/repositories/${ids.repository}/badge.svg`, []],
  "/repositories/[id]/compare": [(ids) => `/repositories/${ids.repository}/compare`, TEAM],
  "/repositories/[id]/findings": [(ids) => `/repositories/${ids.repository}/findings`, TEAM],
  "/repositories/[id]/findings.csv": [
    (ids) => `/repositories/${ids.repository}/findings.csv`,
    TEAM,
  ],
  "/repositories/[id]/findings.sarif": [
    (ids) => `/repositories/${ids.repository}/findings.sarif`,
    TEAM,
  ],
  "/repositories/[id]/findings/[findingId]": [
    (ids) => `/repositories/${ids.repository}/findings/${ids.finding}`,
    TEAM,
  ],
  "/repositories/[id]/preview.png": [(ids) => `/repositories/${ids.repository}/preview.png`, []],
  "/repositories/[id]/rooms": [(ids) => `/repositories/${ids.repository}/rooms`, ["admin"]],
  "/repositories/[id]/rooms/settings": [
    (ids) => `/repositories/${ids.repository}/rooms/settings`,
    ["admin"],
  ],
  "/repositories/[id]/runs": [(ids) => `/repositories/${ids.repository}/runs`, TEAM],
  "/repositories/[id]/set-up": [(ids) => `/repositories/${ids.repository}/set-up`, ["admin"]],
  "/repositories/[id]/settings": [(ids) => `/repositories/${ids.repository}/settings`, ["admin"]],
  "/repositories/[id]/task": [
    (ids) => `/repositories/${ids.repository}/task?path=shipping.py`,
    ["admin"],
  ],
  "/repositories/[id]/task.yaml": [
    (ids) => `/repositories/${ids.repository}/task.yaml?path=shipping.py`,
    ["admin"],
  ],
  "/repositories/[id]/tasks": [(ids) => `/repositories/${ids.repository}/tasks`, ["admin"]],
  "/runs/[id]": [(ids) => `/runs/${ids.run}`, TEAM],
  "/runs/[id]/changes.patch": [(ids) => `/runs/${ids.followUp}/changes.patch`, ["admin"]],
  "/runs/[id]/preview.png": [(ids) => `/runs/${ids.run}/preview.png`, []],
  "/runs/[id]/report.json": [(ids) => `/runs/${ids.run}/report.json`, TEAM],
  "/runs/[id]/screens/[name]": [(ids) => `/runs/${ids.roomRun}/screens/shot`, ["admin"]],
  "/setup": [() => "/setup", ["operator"]],
  "/setup/created": [() => "/setup/created?code=made-up&state=made-up", ["operator"]],
  "/share/[token]": [() => "/share/made-up", []],
  "/share/[token]/preview.png": [() => "/share/made-up/preview.png", []],
  "/tokens": [(ids) => `/tokens?organization=${ids.organization}`, TEAM],
};

/** These answer everyone alike: the method, the address and the status. */
const OPEN: Record<string, [string, string, number]> = {
  "/": ["GET", "/", 200],
  "/about": ["GET", "/about", 200],
  "/api/auth/callback/github": ["GET", "/api/auth/callback/github?code=made-up", 302],
  "/api/github/webhook": ["POST", "/api/github/webhook", 401],
  "/api/health": ["GET", "/api/health", 200],
  "/api/local-sign-in": ["GET", "/api/local-sign-in?secret=made-up", 303],
  "/api/reports/[...project]": ["PUT", "/api/reports/github.com/team/made-up/main", 401],
  "/api/stripe/webhook": ["POST", "/api/stripe/webhook", 401],
  "/api/too-large": ["POST", "/api/too-large", 413],
  // A session opens nothing there. api/api.test.ts in the web app walks each operation with tokens.
  "/api/v1/[...path]": ["GET", "/api/v1/repositories", 401],
  "/api/ready": ["GET", "/api/ready", 200],
  "/docs": ["GET", "/docs", 200],
  "/docs/[name]": ["GET", "/docs/sharing", 200],
  "/docs/images/[name]": ["GET", "/docs/images/results.png", 200],
  "/preview.png": ["GET", "/preview.png", 200],
  "/proctor.schema.json": ["GET", "/proctor.schema.json", 200],
  "/sample": ["GET", "/sample", 200],
  "/sign-in": ["GET", "/sign-in", 200],
};

/** For each action: a page that has it, its form, and the one of these people whom it obeys. */
const ACTIONS: Record<string, (ids: Ids) => [string, Record<string, string>, Person]> = {
  // First, since any new run would take the place.
  givePlaceAction: (ids) => onUsagePage(ids, { repositoryId: ids.repository }),
  setCapAction: (ids) => onUsagePage(ids, { repositoryId: ids.repository, minutes: "400" }),
  startCheckoutAction: (ids) => onUsagePage(ids, { plan: "team" }),
  openPortalAction: (ids) => onUsagePage(ids, {}),
  dismissFindingsAction: ({ repository: repositoryId, finding: findingId }) => [
    `/repositories/${repositoryId}/findings`,
    { repositoryId, findingId, kind: "equivalent", reason: "No difference" },
    "admin",
  ],
  restoreFindingsAction: ({ repository: repositoryId, dismissed: findingId }) => [
    `/repositories/${repositoryId}/findings`,
    { repositoryId, findingId },
    "admin",
  ],
  answerAction: ({ run: runId, question: questionId }) => [
    `/runs/${runId}`,
    { runId, questionId, text: "raises KeyError" },
    "admin",
  ],
  makeTestsAction: ({ run }) => [`/runs/${run}`, { runId: run }, "admin"],
  searchQuestionsAction: ({ run }) => [`/runs/${run}`, { runId: run }, "admin"],
  retryProposalAction: ({ followUp }) => [`/runs/${followUp}`, { runId: followUp }, "admin"],
  createShareAction: ({ run }) => [`/runs/${run}`, { runId: run }, "admin"],
  revokeShareAction: ({ run, share }) => [`/runs/${run}`, { shareId: share }, "admin"],
  startRunAction: ({ repository: repositoryId }) => [
    `/repositories/${repositoryId}`,
    { repositoryId },
    "admin",
  ],
  repeatRunAction: ({ run }) => [`/runs/${run}`, { runId: run }, "admin"],
  cancelRunAction: ({ spareRun }) => [`/runs/${spareRun}`, { runId: spareRun }, "admin"],
  approveRunAction: ({ heldRun }) => [`/runs/${heldRun}`, { runId: heldRun }, "admin"],
  acceptFindingAction: (ids) => onCheckPage(ids, { reason: "As agreed" }),
  withdrawAcceptanceAction: (ids) => onCheckPage(ids, {}),
  saveSettingsAction: ({ repository: repositoryId }) => [
    `/repositories/${repositoryId}/settings`,
    { repositoryId },
    "admin",
  ],
  replaceBadgeTokenAction: ({ repository: repositoryId }) => [
    `/repositories/${repositoryId}/settings`,
    { repositoryId },
    "admin",
  ],
  setVariableAction: ({ repository: repositoryId }) => [
    `/repositories/${repositoryId}/settings`,
    { repositoryId, name: "KEY", value: "secret" },
    "admin",
  ],
  removeVariableAction: ({ repository: repositoryId }) => [
    `/repositories/${repositoryId}/settings`,
    { repositoryId, name: "KEY" },
    "admin",
  ],
  setRegistryAction: ({ repository: repositoryId }) => [
    `/repositories/${repositoryId}/settings`,
    { repositoryId, kind: "npm", url: "https://npm.example.com/", secret: "secret" },
    "admin",
  ],
  removeRegistryAction: ({ repository: repositoryId }) => [
    `/repositories/${repositoryId}/settings`,
    { repositoryId, url: "https://npm.example.com/" },
    "admin",
  ],
  setSlackAction: (ids) => onSettingsPage(ids, { address: slack.url }),
  testSlackAction: (ids) => onSettingsPage(ids, {}),
  removeSlackAction: (ids) => onSettingsPage(ids, {}),
  // Any member may make a token, so this is in the organization of which the operator is the only one.
  createTokenAction: ({ localOrganization: organizationId }) => [
    "/tokens",
    { organizationId, name: "walk", scopes: "read", days: "30" },
    "operator",
  ],
  revokeTokenAction: ({ localOrganization: organizationId }) => [
    "/tokens",
    { organizationId, tokenId: String(query(hosted, "SELECT id FROM api_tokens")[0]) },
    "operator",
  ],
  tryDraftAction: ({ repository: repositoryId }) => [
    `/repositories/${repositoryId}/set-up`,
    { repositoryId, draft: "score:\n  paths: absent" },
    "admin",
  ],
  proposeDraftAction: ({ repository: repositoryId }) => [
    `/repositories/${repositoryId}/set-up`,
    { repositoryId, draft: "# A draft" },
    "admin",
  ],
  setModelKeyAction: (ids) => {
    const url = hosted.github.url.replace("http:", "https:");
    return onModelsPage(ids, { provider: SERVER, url, key: "k" });
  },
  saveModelPolicyAction: (ids) => onModelsPage(ids, { default: `${SERVER}/never-asked` }),
  changeTaskAction: (ids) => onTaskPage(ids, { verb: "add", list: "criteria", text: ANSWER }),
  importCriteriaAction: (ids) => onTaskPage(ids, { text: "## Acceptance criteria\n- One more" }),
  startDraftAction: (ids) => {
    // From here on each run is written and refused, and no worker has to take one.
    query(hosted, "UPDATE repositories SET minutes_cap = 0");
    return onTaskPage(ids, {});
  },
  proposeTaskAction: (ids) => onTaskPage(ids, { acknowledged: "on" }),
  startRepairAction: (ids) => onTaskPage(ids, {}),
  startHealAction: ({ run }) => [`/runs/${run}`, { runId: run }, "admin"],
  startRoomsAction: (ids) => onRoomsPage(ids, "", {}),
  resumeConductorAction: (ids) => onRoomsPage(ids, "", {}),
  approveIssueAction: (ids) => onRoomFinding(ids, { asked: "file" }),
  startFixAction: (ids) => onRoomFinding(ids, {}),
  mergeFindingsAction: (ids) => onRoomFinding(ids, { mergedId: ROOM_FINDINGS[1] }),
  splitFindingAction: (ids) => onRoomFinding(ids, { originId: ROOM_FINDINGS[1] }),
  saveConductorAction: (ids) => onRoomsPage(ids, "/settings", { parallel: "3" }),
  resumeRepairAction: () => onRepairPage(),
  proposeRepairAction: () => {
    const report = { brief: { path: "shipping.py" }, tests: [] };
    const tests = [{ path: "test_more.py", before: null, after: "# More\n" }];
    const packed = gzipSync(JSON.stringify({ report, tests, fix: [], kept: [] })).toString("hex");
    query(
      hosted,
      `INSERT INTO blobs SELECT organization_id, repository_id, 'more', '\\x${packed}' FROM runs ${FIRST_REPAIR};
       UPDATE runs SET status = 'succeeded', failure = NULL, result_hash = 'more' ${FIRST_REPAIR}`,
    );
    return onRepairPage();
  },
  removeModelKeyAction: (ids) => onModelsPage(ids, { provider: SERVER }),
  addRepositoryAction: () => ["/", { source: hosted.dataDir }, "operator"],
  removeRepositoryAction: ({ localRepository: repositoryId }) => [
    `/repositories/${repositoryId}/settings`,
    { repositoryId },
    "operator",
  ],
  // It leaves nothing for another to act on, so it stays last.
  deleteOrganizationAction: ({ organization: organizationId }) => [
    `/organizations/${organizationId}/settings`,
    { organizationId, name: "team" },
    "admin",
  ],
};

function onUsagePage(
  { organization: organizationId }: Ids,
  fields: Record<string, string>,
): [string, Record<string, string>, Person] {
  return [`/organizations/${organizationId}/usage`, { organizationId, ...fields }, "admin"];
}

function onSettingsPage(
  { repository: repositoryId }: Ids,
  fields: Record<string, string>,
): [string, Record<string, string>, Person] {
  return [`/repositories/${repositoryId}/settings`, { repositoryId, ...fields }, "admin"];
}

function onModelsPage(
  { organization: organizationId }: Ids,
  fields: Record<string, string>,
): [string, Record<string, string>, Person] {
  return [`/organizations/${organizationId}/models`, { organizationId, ...fields }, "admin"];
}

function onTaskPage(
  { repository: repositoryId }: Ids,
  fields: Record<string, string>,
): [string, Record<string, string>, Person] {
  const path = "shipping.py";
  return [
    `/repositories/${repositoryId}/task?path=${path}`,
    { repositoryId, path, ...fields },
    "admin",
  ];
}

function onCheckPage(
  { checkRun: runId, weakening }: Ids,
  fields: Record<string, string>,
): [string, Record<string, string>, Person] {
  return [`/runs/${runId}`, { runId, findingId: weakening.replace(/-.*/, ""), ...fields }, "admin"];
}

function onRoomsPage(
  { repository: repositoryId }: Ids,
  path: string,
  fields: Record<string, string>,
): [string, Record<string, string>, Person] {
  return [`/repositories/${repositoryId}/rooms${path}`, { repositoryId, ...fields }, "admin"];
}

function onRoomFinding(
  { repository: repositoryId }: Ids,
  fields: Record<string, string>,
): [string, Record<string, string>, Person] {
  const [findingId] = ROOM_FINDINGS;
  return [
    `/repositories/${repositoryId}/findings/${findingId}`,
    { repositoryId, findingId, ...fields },
    "admin",
  ];
}

function onRepairPage(): [string, Record<string, string>, Person] {
  const runId = String(query(hosted, `SELECT id FROM runs ${FIRST_REPAIR}`)[0]);
  return [`/runs/${runId}`, { runId }, "admin"];
}

/** They touch only the caller's own cookie. The sign-in tests cover them. */
const SESSION_ACTIONS = ["signInAction", "signOutAction", "openSetUpAction"];

let hosted: Hosted;
let stripe: StripeStandIn;
let slack: SlackStandIn;
let ids: Ids;
const pages = {} as Record<Person, Page>;

async function setTheScene() {
  const { github } = hosted;
  for (const login of ["admin", "reader", "stranger"]) github.addUser(login);
  github.addOrganization("team", { owners: ["admin"] });
  await createApp(pages.operator, hosted);
  const ours = await github.addRepository({
    owner: "team",
    name: NAME,
    private: true,
    files: SHIPPING,
  });
  const theirs = await github.addRepository({ owner: "stranger", name: "notes", private: true });
  await ours.grant("reader", "read");
  const installation = await github.install("team", [ours]);
  await github.install("stranger", [theirs]);
  const fork = await ours.fork("reader");
  await fork.commit({ files: { "notes.md": "" } });
  await ours.openPullRequest({ head: "main", from: fork, author: "reader" });
  await fork.commit({ files: { "more.md": "" }, branch: "more" });
  await ours.openPullRequest({ head: "more", from: fork, author: "reader" });
  await fork.commit({ files: { "test_shipping.py": null }, branch: "untested" });
  await ours.openPullRequest({ head: "untested", from: fork, author: "reader" });
  await untilIdle(hosted);
  for (const login of ["admin", "reader", "stranger"] as const) {
    await open(pages[login], "/sign-in");
    await signInAs(pages[login], login);
  }

  const one = (sql: string): string => String(query(hosted, sql)[0]);
  const repository = one(`SELECT id FROM repositories WHERE github_id = ${ours.id}`);
  const own = `WHERE repository_id = '${repository}'`;
  const run = one(`SELECT id FROM runs ${own} AND kind = 'score' AND status = 'succeeded'`);
  const [heldRun = "", spareRun = ""] = query(
    hosted,
    `SELECT id FROM runs ${own} AND status = 'held' AND pull_number < 3`,
  );
  const [finding = "", dismissed = ""] = query(
    hosted,
    `SELECT id FROM findings ${own} AND kind = 'fault'`,
  );
  query(
    hosted,
    `UPDATE findings SET dismissal = 'equivalent', dismissed_at = now() WHERE id = '${dismissed}'`,
  );
  query(hosted, `UPDATE repositories SET badge_token = '${BADGE_TOKEN}'`);
  query(hosted, `UPDATE repositories SET place_taken_at = NULL WHERE id = '${repository}'`);
  await open(pages.admin, `/runs/${run}?tab=questions`);
  const asked = pages.admin.getByRole("article").first();
  await asked.getByRole("button", { name: "Something else" }).click();
  await asked.getByRole("textbox").fill(ANSWER);
  await asked.getByRole("button", { name: "Save" }).click();
  await expect(asked.getByRole("status")).toContainText("Kept as a criterion");
  // The search loses its result, which leaves faults to search again, and has a refused proposal.
  const followUp = one(`SELECT id FROM runs ${own} AND kind = 'questions'`);
  const files = [{ path: "notes.md", before: null, after: "Notes\n" }];
  const proposal = { title: "Notes", body: "", commits: [{ message: ANSWER, files }] };
  const packed = gzipSync(JSON.stringify(proposal)).toString("hex");
  const ofFollowUp = `FROM runs WHERE id = '${followUp}'`;
  query(
    hosted,
    `UPDATE runs SET status = 'cancelled', result_hash = NULL WHERE id = '${followUp}';
     INSERT INTO blobs SELECT organization_id, repository_id, 'notes', '\\x${packed}' ${ofFollowUp};
     INSERT INTO proposals (organization_id, run_id, content_hash, problem)
       SELECT organization_id, id, 'notes', 'Refused' ${ofFollowUp}`,
  );
  await pages.admin.getByRole("button", { name: "Share", exact: true }).click();
  await expect(pages.admin.getByRole("textbox", { name: "Share link" })).toBeVisible();
  // An open page would go on asking the server for news.
  for (const page of Object.values(pages)) await page.goto("about:blank");
  return {
    installation: installation.id,
    organization: one("SELECT id FROM organizations WHERE name = 'team'"),
    repository,
    run,
    followUp,
    roomRun: seedRoomRun(hosted, repository),
    question: one("SELECT question_id FROM answers"),
    checkRun: one(`SELECT id FROM runs ${own} AND verdict = 'failed'`),
    weakening: one(`SELECT id FROM findings ${own} AND kind = 'check'`),
    heldRun,
    spareRun,
    finding,
    dismissed,
    share: one("SELECT id FROM shares"),
    shareToken: one("SELECT token FROM shares"),
    localOrganization: one("SELECT id FROM organizations WHERE github_id IS NULL"),
    localRepository: one("SELECT id FROM repositories WHERE github_id IS NULL"),
  };
}

function expectNoLeak(person: Person, text: string, where: string): void {
  const forWriters = person === "admin" ? [] : [ids.shareToken, ANSWER, BADGE_TOKEN, ROOM_PROBLEM];
  const forReaders = TEAM.includes(person) ? [] : [NAME, ...SOURCE_WORDS];
  const leaked = [...forWriters, ...forReaders].filter((word) => text.includes(word));
  expect(leaked, `${where} as ${person}`).toEqual([]);
}

test.describe.configure({ mode: "serial" });
test.beforeAll(async ({ browser }) => {
  test.setTimeout(400_000);
  stripe = await startStripe();
  slack = await startSlack();
  hosted = await startHosted({ ...stripe.env, PROCTOR_SLACK_HOSTS: slack.url });
  for (const person of PEOPLE) pages[person] = await newVisitor(browser, hosted);
  ids = await setTheScene();
});
test.afterAll(() => hosted[Symbol.asyncDispose]());
test.afterAll(() => slack[Symbol.asyncDispose]());
test.afterAll(() => stripe[Symbol.asyncDispose]());

test("every route and action is listed here", () => {
  expect(allRoutes()).toEqual(Object.keys({ ...GUARDED, ...OPEN }).sort());
  expect([...allActions().keys()].sort()).toEqual(
    [...Object.keys(ACTIONS), ...SESSION_ACTIONS].sort(),
  );
});

test("each route shows itself to those who may see it, and nothing to anyone else", async () => {
  for (const [route, [addressOf, allowed]] of Object.entries(GUARDED)) {
    for (const person of PEOPLE) {
      const response = await pages[person].request.get(addressOf(ids));
      const isAskedToSignIn = new URL(response.url()).pathname === "/sign-in";
      const answer = isAskedToSignIn ? "sign in" : response.status();
      const refusals = person === "signedOut" || route === "/installed" ? ["sign in", 404] : [404];
      expect(allowed.includes(person) ? [200] : refusals, `${route} as ${person}`).toContain(
        answer,
      );
      expectNoLeak(person, await response.text(), route);
    }
  }
  for (const [route, [method, address, status]] of Object.entries(OPEN)) {
    for (const person of PEOPLE) {
      const response = await pages[person].request.fetch(address, { method, maxRedirects: 0 });
      expect(response.status(), `${route} as ${person}`).toBe(status);
      expectNoLeak(person, await response.text(), route);
    }
  }
});

test("a check and its findings are for the repository's readers", async () => {
  const finding = `/repositories/${ids.repository}/findings/${ids.weakening}`;
  for (const path of [`/runs/${ids.checkRun}`, finding]) {
    for (const person of PEOPLE) {
      const text = await (await pages[person].request.get(path)).text();
      expect(text.includes("This test is gone"), `${path} as ${person}`).toBe(
        TEAM.includes(person),
      );
      expectNoLeak(person, text, path);
    }
  }
});

test("questions, answers and the runs that follow a score are for writers alone", async () => {
  for (const person of PEOPLE) {
    const get = (path: string) => pages[person].request.get(path, { maxRedirects: 0 });
    const text = await (await get(`/runs/${ids.run}?tab=questions`)).text();
    const shown = [ANSWER, ids.question].map((word) => text.includes(word));
    const ok = (await get(`/runs/${ids.followUp}`)).ok();
    expect([...shown, ok], person).toEqual(Array(3).fill(person === "admin"));
  }
});

test("rooms and their findings are for writers alone", async () => {
  const findings = `/repositories/${ids.repository}/findings`;
  for (const path of [
    `/runs/${ids.roomRun}`,
    `${findings}?kind=room`,
    `${findings}.csv?kind=room`,
    `${findings}.sarif?kind=room`,
    `${findings}/${ROOM_FINDINGS[0]}`,
  ]) {
    for (const person of PEOPLE) {
      const text = await (await pages[person].request.get(path)).text();
      expect(text.includes(ROOM_PROBLEM), `${path} as ${person}`).toBe(person === "admin");
    }
  }
  const screenshot = await pages.admin.request.get(`/runs/${ids.roomRun}/screens/shot`);
  expect(screenshot.headers()).toMatchObject({
    "content-type": "image/jpeg",
    "x-content-type-options": "nosniff",
  });
});

test("each action changes no table for an outsider or a reader, and does for its owner", async () => {
  for (const [name, callOf] of Object.entries(ACTIONS)) {
    const [path, fields, owner] = callOf(ids);
    const call = { path, fields, id: String(allActions().get(name)) };
    await untilIdle(hosted);
    const before = tableDigests(hosted);
    for (const person of PEOPLE.filter((each) => each !== owner)) {
      expectNoLeak(person, await (await callAction(pages[person], call)).text(), name);
      expect(tableDigests(hosted), `${name} as ${person}`).toEqual(before);
    }
    await callAction(pages[owner], call);
    expect(tableDigests(hosted), `${name} as ${owner}`).not.toEqual(before);
  }
});
