import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { sampleProject } from "@proctor/score/testing";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../bootstrap/paths.mjs";

/** As a user's shell has it, without the settings that `npm test` passes down. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_(ignore_scripts|local_prefix)|package|lifecycle)/i.test(name),
  ),
);
const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, env })).stdout;

function folder() {
  const made = realpathSync(mkdtempSync(join(tmpdir(), "proctor-install-")));
  onTestFinished(() => rmSync(made, { recursive: true, force: true }));
  return made;
}

const SOURCES = {
  async "npm pack"(into) {
    const packed = await run(ROOT, "npm", "pack", "--ignore-scripts", `--pack-destination=${into}`);
    return join(into, packed.trim().split("\n").at(-1));
  },
  async "a git URL"(into) {
    const listed = await run(
      ROOT,
      "git",
      "ls-files",
      "-z",
      "--cached",
      "--others",
      "--exclude-standard",
    );
    for (const path of listed.split("\0").filter((each) => each && existsSync(join(ROOT, each))))
      cpSync(join(ROOT, path), join(into, path));
    await run(into, "git", "init", "--quiet");
    await run(into, "git", "add", "--all");
    await run(
      into,
      "git",
      "-c",
      "user.name=test",
      "-c",
      "user.email=test@localhost",
      "commit",
      "-qm",
      "Proctor",
    );
    return `git+file://${into}`;
  },
};

test.each(Object.keys(SOURCES))(
  "the CLI installs from %s, and scores a project",
  { timeout: 600_000 },
  async (name) => {
    const prefix = join(folder(), "my tools");
    mkdirSync(prefix);
    writeFileSync(join(prefix, "package.json"), "{}");
    await run(
      prefix,
      "npm",
      "install",
      "--prefer-offline",
      "--no-audit",
      "--no-fund",
      await SOURCES[name](folder()),
    );

    const { root } = sampleProject({
      "adult.py": "def is_adult(age):\n    return age >= 18\n",
      "test_adult.py": "from adult import is_adult\n\ndef test_old():\n    assert is_adult(40)\n",
    });
    const proctor = join(prefix, "node_modules/.bin/proctor");
    expect(await run(root, proctor, "score")).toMatch(/adult.py:2 in is_adult[^]*Score \d/);
    expect(await run(prefix, proctor, "example")).toContain("Made ");
    expect(existsSync(join(prefix, "node_modules/proctor-monorepo/.tools"))).toBe(false);
  },
);
