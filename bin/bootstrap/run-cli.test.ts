import { spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { describeCliSources } from "./cli-sources.mjs";
import { ROOT } from "./paths.mjs";
import { canRunCli } from "./run-cli.mjs";

function checkout() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "proctor checkout ")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  function write(path, text) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  write("apps/cli/package.json", '{ "type": "module", "dependencies": { "@proctor/score": "*" } }');
  write("packages/score/package.json", '{ "dependencies": { "@proctor/runners": "*" } }');
  write("packages/runners/package.json", "{}");
  return { root, write };
}

test("runs a fresh build through a link, in the caller's folder, environment and Node", () => {
  const { root, write } = checkout();
  cpSync(join(ROOT, "bin"), join(root, "bin"), { recursive: true });
  const report = "[process.argv.slice(2), process.cwd(), process.env.PATH, process.ppid]";
  write(
    "apps/cli/dist/proctor.js",
    `console.log(JSON.stringify(${report})); process.exitCode = 3;`,
  );
  write(".tools/cli.stamp", describeCliSources(root));
  const cwd = join(root, "elsewhere");
  mkdirSync(cwd);
  symlinkSync(join(root, "bin/proctor"), join(cwd, "link"));

  const env = { PATH: `${dirname(process.execPath)}:/the/callers` };
  const result = spawnSync("./link", ["score", "a b"], { cwd, env, encoding: "utf8" });
  expect(result).toMatchObject({ status: 3, stderr: "" });
  expect(JSON.parse(result.stdout)).toEqual([["score", "a b"], cwd, env.PATH, process.pid]);
});

test.each([
  ["apps/cli/src/main.ts", true],
  ["packages/runners/src/injected/plugin.py", true],
  ["package-lock.json", true],
  ["packages/runners/src/runner.test.ts", false],
  ["packages/db/src/index.ts", false],
  ["apps/cli/dist/proctor.js", false],
])("whether a change to %s calls for a build is %s", (path, expected) => {
  const { root, write } = checkout();
  write(path, "before");
  const before = describeCliSources(root);
  write(path, "and after");
  expect(describeCliSources(root) !== before).toBe(expected);
});

test("uses the caller's Node from 20.19 on, where it can load the parser", () => {
  const versions = ["18.20.4", "20.18.3", "20.19.0", "21.7.3", "22.11.0", "22.12.0", "24.0.0"];
  expect(versions.filter((each) => canRunCli(each, "score"))).toEqual([
    "20.19.0",
    "22.12.0",
    "24.0.0",
  ]);
  for (const args of [["repair"], ["heal"], ["analyze", "--refine"]])
    expect(versions.filter((each) => canRunCli(each, ...args))).toEqual(["22.12.0", "24.0.0"]);
});
