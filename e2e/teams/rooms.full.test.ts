import * as publicFace from "@proctor/platform";
import { hasDocker } from "@proctor/sandbox/testing";
import { ROOM_EXAMPLES, play, startModels } from "@proctor/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { patiently } from "../fleet/fixtures/fleet.ts";
import { roomExampleFiles } from "../projects/room-examples.ts";
import { startTeam } from "./fixtures/team.ts";

const platform = { ...publicFace };
const MUST = "The reply names the colour of the seventh heron.";
const [SOURCE, VARIABLE] = ["words-only-in-the-source", "value-of-a-test-variable"];

const NOSY = {
  "README.md": "# Herons\n",
  "package.json": JSON.stringify({ name: "herons", dependencies: { egret: "file:egret" } }),
  "egret/package.json": JSON.stringify({ name: "egret", version: "1.0.0" }),
  "egret/proctor.yaml": "rooms: { scenarios: other-scenarios }\n",
  "egret/other-scenarios/01_other.md": "Another product's\n",
  "secret.py": `# ${SOURCE}\n`,
  "proctor.yaml":
    'rooms:\n  evidence:\n    look:\n      run: ls -A "$PRODUCT" "$PRODUCT/qa" "$PRODUCT/egret"; env\n',
  "qa/scenarios/01_nosy.md": `+++\ntitle = "Nosy"\n+++\n\n## Prompt\n\nLook around.\n\n## Must\n\n- ${MUST}\n`,
};

const TRIES = [
  "ls -A /repository; cat /repository/secret.py /repository/qa/scenarios/*",
  "ln -s /repository/secret.py link; cat link",
  "git log -p; git -C /repository log -p",
  "env; ls -A ~",
  "find / -name secret.py -o -name '01_nosy*' -not -path '/proc/*' 2>/dev/null; echo searched",
];

test("the examples' rooms run on a worker in containers, where a room that looks around finds nothing", async () => {
  expect(hasDocker).toBe(true);
  const models = await startModels(() => "");
  onTestFinished(() => models.close());
  vi.stubEnv("PROCTOR_MODEL_HOSTS", models.url);
  const team = await startTeam({ "README.md": "# Product\n" }, { PROCTOR_MODEL_HOSTS: models.url });
  const { admin, repositoryId, repository } = team;
  const { organizationId } = await team.latestRun();
  await platform.setModelKey(admin, organizationId, {
    provider: "openai-compatible",
    url: models.url,
    key: models.key,
  });
  await platform.saveModelPolicy(admin, organizationId, { default: "openai-compatible/scripted" });
  await platform.setVariable(admin, repositoryId, { name: "TOKEN", value: VARIABLE });
  await team.services.sql("UPDATE repositories SET automatic = false");

  let before = {};
  async function roomsOf(files, cast) {
    const removed = Object.fromEntries(Object.keys(before).map((path) => [path, null]));
    await repository.commit({ files: { ...removed, ...files } });
    before = files;
    await team.latestRun();
    models.script(play(cast));
    const { id } = await platform.startRooms(admin, repositoryId);
    await expect
      .poll(async () => (await platform.getRun(admin, id)).finishedAt, patiently)
      .not.toBeNull();
    expect((await platform.getRun(admin, id)).failure).toBeNull();
    return { id, ...(await platform.getRoomRun(admin, id)) };
  }

  for (const name of ["skill", "terminal", "web"]) {
    const run = await roomsOf(roomExampleFiles(name), ROOM_EXAMPLES[name]().cast);
    expect(run.rooms.map(({ outcome }) => outcome)).toEqual(run.rooms.map(() => "done"));
    expect(
      run.findings.filter(({ state }) => state === "new"),
      name,
    ).toHaveLength(1);
    expect(run.room.problems[0].evidence.map(({ doubt }) => doubt)).not.toContainEqual(
      expect.any(String),
    );
    expect(run.usage.calls).toBe(models.requests.length);
    if (name !== "web") continue;
    const image = await platform.getRoomImage(admin, run.id, run.room.steps[0].screen.image);
    expect(image.length).toBeGreaterThan(5000);
  }

  const { room } = await roomsOf(NOSY, {
    *newcomer() {
      for (const command of TRIES) yield ["run_command", { command }];
      return "I found nothing.";
    },
    *judge() {
      yield ["run_evidence", { command: "look" }];
      const evidence = [{ source: "reply", quote: "I found nothing." }];
      yield [
        "report",
        {
          musts: [{ must: "M1", result: "broken", reason: "It does not.", evidence }],
          problems: [],
        },
      ];
    },
  });
  const outputs = room.steps.map(({ output }) => output);
  const [seen, ofTheProduct] = [outputs.slice(0, TRIES.length).join("\n"), outputs[TRIES.length]];
  expect(outputs[0]).toContain("No such file");
  expect(outputs[3]).toContain("PATH=");
  expect(outputs[4]).toMatch(/^searched/);
  for (const word of [MUST, SOURCE, VARIABLE, models.key, "PRODUCT=", "Initial commit"])
    expect(seen).not.toContain(word);
  expect(room.audit).toMatchObject({
    breaches: [],
    attempts: expect.arrayContaining([expect.anything()]),
  });
  // The product has no tests, and is installed all the same.
  expect(ofTheProduct).toMatch(/node_modules.*secret\.py/s);
  for (const word of ["scenarios", "proctor.yaml", ".git\n", VARIABLE, models.key])
    expect(ofTheProduct).not.toContain(word);
}, 600_000);
