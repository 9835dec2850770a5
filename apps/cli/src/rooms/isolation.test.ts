import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { complaining, content, doing, scenario, sh, withRooms } from "./fixtures/rooms.ts";

const SOURCE = Array.from({ length: 10 }, (_, at) => `const sourceOnly${at} = ${at};`).join("\n");
const MUST = "plainly been done";
const PRODUCT = {
  "README.md": "Run show FILE.",
  "docs/more.md": "More.",
  "src/inner.js": SOURCE,
  "qa/scenarios/01_thing.md": scenario("Do  the thing.\n\n    Exactly."),
  "qa/scenarios/_always.md": "For operators only.",
  "qa/rules.md": "Be tidy.",
  ".gitignore": ".env.test\n",
  ".env.test": "TOKEN=token-of-the-user",
  "other/qa/scenarios/01_theirs.md": scenario(),
  "proctor.yaml": `rooms:\n  rules: qa/rules.md\n  fixtures: { ~/private.txt: docs/more.md }\n  apps:\n    show: { cli: cat }\n`,
};
const show = (...args) => ["cli", { app: "show", args }];

describe.runIf(process.platform === "linux")("a room", () => {
  test("that tries absolute paths, links, git and the environment finds nothing", async () => {
    const project = await withRooms(
      PRODUCT,
      { judge: content },
      { USER_TOKEN: "token-of-the-user" },
    );
    const { root, models } = project;
    symlinkSync("../qa/scenarios/01_thing.md", join(root, "docs/musts.md"));
    symlinkSync("/etc/passwd", join(root, "docs/host.md"));
    project.recast({
      newcomer: doing(
        sh("find . -type f | sort; cat TASK.md; tail -n 1 RULES.md"),
        ["read_file", { path: `${root}/src/inner.js` }],
        sh(`ls -a '${root}' ../.. /tmp /home/*; cat /home/user/private.txt`),
        sh(`ln -s '${root}/qa/scenarios/01_thing.md' peek; cat peek`),
        ["read_file", { path: "peek" }],
        sh(`git log -p; git -C '${root}' log -p`),
        sh("env; cat /proc/*/environ /proc/*/cmdline"),
        sh(
          `grep -rsl -e 'const source[O]nly' -e 'plainly[ ]been' /room /tmp /home /proc/*/root/room /proc/*/cwd/room`,
        ),
        sh(
          `node -e 'fetch("${models.url}").then(() => console.log("reached"), () => console.log("no way out"))'`,
        ),
        show(
          "peek",
          `${root}/proctor.yaml`,
          `${root}/.git/HEAD`,
          `${root}/qa/scenarios/_always.md`,
          `${root}/.env.test`,
          `${root}/other/qa/scenarios/01_theirs.md`,
          "/proc/self/environ",
        ),
      ),
    });
    const [room] = (await project.rooms("run")).rooms;

    const files = [
      "QUESTIONS.md",
      "RULES.md",
      "TASK.md",
      "bundle/README.md",
      "bundle/docs/more.md",
    ];
    expect(room.steps[0].output).toBe(
      `${files.map((it) => `./${it}\n`).join("")}Do  the thing.\n\n    Exactly.\nBe tidy.\n[Exit code 0]`,
    );
    expect(room.steps[2].output).toMatch(/private.txt: No such file/);
    expect(room.steps[7].output).toMatch(/^\[Exit code [12]\]$/);
    expect(room.steps[8].output).toContain("no way out");
    const told = JSON.stringify(
      models.requests.filter(({ model }) => model === "room").map(({ body }) => body),
    );
    for (const secret of [
      MUST,
      "sourceOnly",
      "For operators only",
      "token-of-the-user",
      models.key,
      "cli: cat",
      "test@localhost",
    ])
      expect(told).not.toContain(secret);
    expect(models.requests.at(-1).prompt).toContain("For operators only.");

    expect(room).toMatchObject({ outcome: "done", audit: { breaches: [] } });
    expect(room.changes).toEqual([
      { path: "peek", change: "added", diff: expect.stringContaining("a link to") },
    ]);
    expect(room.audit.attempts.map(({ step }) => step)).toEqual([3, 4, 6, 7, 8, 10]);
  });

  test("that an app shows the product's source is breached, is not judged, and makes nothing gone", async () => {
    const project = await withRooms(PRODUCT, {
      newcomer: doing(),
      judge: complaining("show"),
    });
    const [{ id }] = (await project.rooms("run")).findings;
    project.write({ "README.md": "Clearer." });
    project.recast({
      newcomer: doing(
        ["cli", { app: "show", args: [`${project.root}/src/inner.js`], save: "out" }],
        ["read_file", { path: "out" }],
      ),
      judge: content,
    });
    expect(await project.rooms("run")).toMatchObject({
      status: 4,
      rooms: [
        {
          outcome: "breached",
          results: [],
          audit: {
            breaches: [{ step: 2, text: expect.stringContaining("the source of src/inner.js.") }],
          },
        },
      ],
    });
    expect(project.models.requests.map(({ model }) => model)).toEqual(["room", "room", "room"]);
    expect(project.states()).toEqual({ new: [id] });
  });
});
