import { join } from "node:path";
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
