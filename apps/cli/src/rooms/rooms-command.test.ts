import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checking, checkingWithModel } from "../check/fixtures/checking.ts";
import { scenario } from "./fixtures/rooms.ts";

const SKILL = ".claude/skills/proctor-rooms/SKILL.md";
const README = "# Tally\n\n## Counting lines\n\nRun `tally FILE`.\n";

test("check takes files with no configuration, and exits with 1 for a prompt that gives a Must away", () => {
  const { proctor } = checking({
    "good.md": scenario(undefined, "\n## Live check\n\nTry it.\n"),
    "leaky.md": scenario("See that the thing has plainly been done by the end."),
  });
  expect(proctor("rooms", "check", "good.md").status).toBe(0);
  expect(proctor("rooms", "check", "good.md", "leaky.md", "absent.md")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /leaky.md:11: error: The Prompt gives away this Must.*\nabsent.md:1: error: There is no such file/,
    ),
  });
});

test("check names a path in the bundle that matches nothing", () => {
  const { json } = checking({
    "README.md": "",
    "qa/scenarios/01_a.md": scenario(),
    "proctor.yaml": "rooms: { bundle: [REDME.md, '*.md'] }",
  });
  expect(json("rooms", "check").remarks).toMatchObject([
    { message: "REDME.md, in the bundle, matches no file." },
  ]);
});

test("init drafts scenarios that pass the check, keeps the settings that were there, and spares an edited Skill", () => {
  const project = checking({ "README.md": README, "proctor.yaml": "# Mine\r\ntest: make" });
  const init = (...flags) => project.json("rooms", "init", "--no-model", ...flags);
  expect(init()).toMatchObject({
    drafted: ["qa/scenarios/01_counting_lines.md"],
    skill: "installed",
  });
  expect(project.read("proctor.yaml")).toMatch(
    /^# Mine\r\ntest: make\r\n\r\nrooms:\r\n {2}bundle: \[README.md\]/,
  );
  expect(project.json("rooms", "check")).toMatchObject({ isValid: true, remarks: [] });
  expect(project.read(SKILL)).toMatch(/^---\nname: proctor-rooms\ndescription: /);

  project.write({ [SKILL]: project.read(SKILL).replace("## Never", "## Not ever") });
  expect(init()).toEqual({ type: "finished", drafted: [], isDescribed: false, skill: "edited" });
  expect(init("--force").skill).toBe("installed");
});

test("init asks a model again for a draft that leaks", async () => {
  const must = "The reply gives the number of lines.";
  const reply = (prompt) =>
    JSON.stringify({ scenarios: [{ title: "Count", prompt, musts: [must] }] });
  const project = await checkingWithModel({ "README.md": README }, [
    reply(must),
    reply("How long is it?"),
  ]);
  expect((await project.start(["rooms", "init"])).stdout).toContain(
    "Drafted qa/scenarios/01_count.md",
  );
  expect(project.sent()[1]).toContain("gives away");
  expect(project.read("qa/scenarios/01_count.md")).toContain("## Prompt\n\nHow long is it?\n");
});

test("one bad scenario keeps all from running", () => {
  const project = checking({ "qa/scenarios/01_a.md": scenario(), "elsewhere.md": scenario() });
  symlinkSync("../../elsewhere.md", join(project.root, "qa/scenarios/02_b.md"));
  expect(project.proctor("rooms", "run", "1")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("02_b.md:1: It is a link out of"),
  });
});
