import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { SHIPPING, SHIPPING_TESTS, checking } from "../check/fixtures/checking.ts";

test("the hook judges what is staged and not the working tree, until it is removed", () => {
  const project = checking(SHIPPING);
  const git = (...args) =>
    spawnSync("git", ["-c", "user.name=test", "-c", "user.email=test@localhost", ...args], {
      cwd: project.root,
      encoding: "utf8",
    });
  expect(project.proctor("hook", "install").status).toBe(0);

  project.edit(SHIPPING_TESTS, "fee(20) == 5", "fee(20) > 0");
  project.write({ "NOTES.md": "A note." });
  git("add", "NOTES.md");
  expect(git("commit", "-m", "Add a note").status).toBe(0);
  expect(git("commit", "-am", "Loosen a test")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Failed policy"),
  });

  expect(project.json("hook", "remove").isRemoved).toBe(true);
  expect(git("commit", "-am", "Loosen a test").status).toBe(0);
});

test("a hook that someone has added to is neither replaced nor removed", () => {
  const project = checking(SHIPPING);
  project.proctor("hook", "install");
  const edited = project.read(".git/hooks/pre-commit").replace("\n", "\nlint\n");
  project.write({ ".git/hooks/pre-commit": edited });
  expect(project.proctor("hook", "install")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("proctor check --staged"),
  });
  project.proctor("hook", "remove");
  expect(project.read(".git/hooks/pre-commit")).toBe(edited);
});

test("no hook is written where every repository would run it", () => {
  const { root } = checking({ config: "[core]\nhooksPath = shared-hooks\n" });
  const project = checking(SHIPPING, { GIT_CONFIG_GLOBAL: `${root}/config` });
  expect(project.proctor("hook", "install").stderr).toContain("all your repositories");
  expect(project.changes()).toBe("");
});
