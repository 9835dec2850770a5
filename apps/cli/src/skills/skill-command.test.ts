import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { sampleProject } from "@proctor/score/testing";
import { expect, test } from "vitest";
import { SHIPPING, checking } from "../check/fixtures/checking.ts";
import { installSkill } from "./skill-file.ts";

const CLAUDE = ".claude/skills/proctor/SKILL.md";

test("each agent gets the Skill, which doctor finds outdated and install then updates, unless it was edited", () => {
  const project = checking(SHIPPING);
  const { skills } = project.json("skill", "install");
  expect(skills.map(({ path }) => path.split("/")[0])).toEqual([
    ".claude",
    ".agents",
    ".cursor",
    ".gemini",
    ".github",
  ]);
  expect(project.read(CLAUDE)).toMatch(/^---\nname: proctor\ndescription: .{20,1024}\n---\n/);

  installSkill(join(project.root, CLAUDE), "An earlier release's text.", true);
  expect(project.proctor("doctor").stdout).toContain(`${CLAUDE} is outdated.`);
  expect(project.json("skill", "install", "Claude-Code").skills).toMatchObject([
    { state: "installed" },
  ]);

  project.write({ [CLAUDE]: `${project.read(CLAUDE)}Our own rule.\n` });
  expect(project.proctor("skill", "install", "claude").status).toBe(1);
  expect(project.read(CLAUDE)).toContain("Our own rule.");
});

test("no link leads a project's Skill or its rooms' settings out of it, though one inside it is followed", () => {
  const project = checking({ "README.md": "# Shop\n", "shared/.keep": "" });
  const { root: outside } = sampleProject({});
  symlinkSync(outside, join(project.root, ".claude"));
  symlinkSync(join(outside, "config"), join(project.root, "proctor.yaml"));
  symlinkSync("shared", join(project.root, ".agents"));

  const { status, stdout } = project.proctor("skill", "install", "claude", "codex", "--force");
  expect(status).toBe(1);
  expect(stdout).toContain(`${CLAUDE}: not written, since a link leads out of the project`);
  expect(project.read("shared/skills/proctor/SKILL.md")).toContain("name: proctor");
  expect(project.json("rooms", "init", "--no-model")).toMatchObject({
    skill: "outside",
    isDescribed: false,
  });
  expect(readdirSync(outside)).toEqual([]);
});

test("the user's own Skill is written wherever their home folder's links lead", () => {
  const [home, dotfiles] = [sampleProject({}).root, sampleProject({}).root];
  symlinkSync(dotfiles, join(home, ".claude"));
  const project = checking({}, { HOME: home });

  expect(project.proctor("skill", "install", "claude", "--user").status).toBe(0);
  expect(readdirSync(join(dotfiles, "skills/proctor"))).toEqual(["SKILL.md"]);
});
