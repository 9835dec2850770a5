import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type ScoreReport, parseConfig } from "@proctor/core";
import { onTestFinished } from "vitest";
import type { ScoreOptions } from "../score-options.ts";
import { score } from "../score.ts";

/** Texts by path. Null removes a file. */
export type Files = Record<string, string | null>;

export interface SampleProject {
  root: string;
  files: Files;
  write(files: Files): void;
  commit(): void;
  score(options?: Partial<ScoreOptions>): Promise<ScoreReport>;
}

const PACKAGES = join(import.meta.dirname, "../../../../node_modules");

/** A project that lasts for one test, with Proctor's own test runners installed in it. */
export function sampleProject(given: Files): SampleProject {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "sample project ")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const files: Files = {};
  const git = (...args: string[]): void => void execFileSync("git", args, { cwd: root });
  const project: SampleProject = {
    root,
    files,
    write(changed) {
      Object.assign(files, changed);
      for (const [path, text] of Object.entries(changed)) {
        mkdirSync(dirname(join(root, path)), { recursive: true });
        if (text === null) rmSync(join(root, path), { force: true });
        else writeFileSync(join(root, path), unindent(text));
      }
    },
    commit() {
      git("-c", "init.defaultBranch=main", "init", "--quiet");
      git("add", "--all");
      git("-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-qm", "Change");
    },
    score: (options) =>
      score({
        root,
        config: parseConfig(unindent(files["proctor.yaml"] ?? "")),
        workers: 1,
        cache: false,
        onProgress() {},
        signal: new AbortController().signal,
        ...options,
      }),
  };
  project.write(given);
  if (given["package.json"]) symlinkSync(PACKAGES, join(root, "node_modules"));
  if (Object.keys(given).some((path) => path.endsWith(".py"))) {
    symlinkSync(dirname(dirname(testPython())), join(root, ".venv"));
  }
  return project;
}

export function testPython(): string {
  const python = process.env.TEST_PYTHON;
  if (!python) throw new Error("TEST_PYTHON is not set. Run this through: npm test -- unit");
  return python;
}

/** A text that starts on a new line is indented to suit the test around it. */
function unindent(text: string): string {
  const indent = /^\n( +)/.exec(text)?.[1];
  return indent ? `${text.replaceAll(`\n${indent}`, "\n").trim()}\n` : text;
}
