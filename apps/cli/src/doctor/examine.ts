import { resolve } from "node:path";
import { type ProctorConfig, modelChoiceText, modelRole, parseConfig } from "@proctor/core";
import { readModelSettings } from "@proctor/models";
import { chooseLocalDriver } from "@proctor/sandbox/local";
import { findProjects, git, readTree, runnerVersions } from "@proctor/score";
import { SANDBOX_PATH } from "../job/proctor-files.ts";
import { readConfig } from "@proctor/score/config";
import { CONDUCTOR_SKILL, SKILL_PATH } from "../rooms/conductor-skill.ts";
import { AGENT_NAMES, skillPath } from "../skills/agents.ts";
import { PROCTOR_SKILL } from "../skills/proctor-skill.ts";
import { skillState } from "../skills/skill-file.ts";
import { type Result, isOlder, orFailure } from "./result.ts";

/** It has `rev-parse --end-of-options`. */
const OLDEST_GIT = "2.30";

export async function examine(root: string): Promise<Result[]> {
  let config = parseConfig("");
  const ofConfig = await orFailure("problem", () => {
    config = readConfig(root);
    return [];
  });
  return [
    node(),
    await gitResult(root),
    ...ofConfig,
    ...(await orFailure("problem", () => suites(root, config))),
    await sandbox(),
    ...(await orFailure("note", () => models(config))),
    ...skills(root),
  ];
}

function node(): Result {
  const version = process.versions.node;
  if (!isOlder(version, "22")) return { state: "ok", text: `Node ${version}` };
  const advice =
    "A checkout's bin/proctor uses its own for those. An installed Proctor needs a later one.";
  return { state: "note", text: `Node ${version} is too old for models and rooms.`, advice };
}

async function gitResult(root: string): Promise<Result> {
  const version = /\d[\d.]*/.exec((await git(root, "--version")) ?? "")?.[0];
  if (!version || isOlder(version, OLDEST_GIT)) {
    const text = version ? `git ${version} is too old` : "git is not installed";
    return {
      state: "note",
      text: `${text}, so check and --base do not work.`,
      advice: `Install git ${OLDEST_GIT} or later.`,
    };
  }
  if (await git(root, "rev-parse", "--verify", "HEAD"))
    return { state: "ok", text: `git ${version}` };
  return {
    state: "note",
    text: "There is no commit here, so check and --base have nothing to compare with.",
  };
}

async function suites(root: string, config: ProctorConfig): Promise<Result[]> {
  const tree = await readTree(root);
  const found = findProjects(tree, [], config).suites.filter(({ projects }) => projects.length > 0);
  if (found.length === 0) {
    const advice =
      "Run this where you run your tests. For a runner other than pytest, Vitest and Jest, set `test:` in proctor.yaml.";
    return [{ state: "problem", text: "No tests were found.", advice }];
  }
  const results = found.map(({ runner, directory }) =>
    orFailure("problem", async () => {
      const where = directory === "." ? "" : `, in ${directory}`;
      const versions = await runnerVersions(runner.name, tree.root, directory);
      if (versions.length === 0)
        return [
          { state: "ok", text: `Tests run by ${runner.describe(tree.root, directory)}${where}` },
        ];
      return versions.map(({ title, version, oldest }): Result => {
        if (!version)
          return {
            state: "problem",
            text: `${title} is not installed${where}.`,
            advice: "Install the project's dependencies into .venv.",
          };
        if (!isOlder(version, oldest)) return { state: "ok", text: `${title} ${version}${where}` };
        return {
          state: "note",
          text: `${title} ${version}${where} is older than Proctor is tested with.`,
          advice: `Use ${oldest} or later.`,
        };
      });
    }),
  );
  return (await Promise.all(results)).flat();
}

async function sandbox(): Promise<Result> {
  const choice = await chooseLocalDriver({ allowUnsandboxed: false, searchPath: SANDBOX_PATH });
  if (choice.status !== "unavailable")
    return { state: "ok", text: "The sandbox, bubblewrap, works." };
  return {
    state: "note",
    text: choice.reason,
    advice: "Repair, heal and rooms need it. Score and check do not.",
  };
}

function models(config: ProctorConfig): Result[] {
  const { roles } = readModelSettings(modelRole.options, config.models, process.env);
  const names = new Set(Object.values(roles).map(modelChoiceText));
  return [{ state: "ok", text: `A model is set up, and was not called: ${[...names].join(", ")}` }];
}

function skills(root: string): Result[] {
  const installed = [
    ...[false, true].flatMap((isForUser) =>
      AGENT_NAMES.map((agent) => ({
        path: skillPath(agent, isForUser),
        skill: PROCTOR_SKILL,
        command: `proctor skill install ${agent}${isForUser ? " --user" : ""}`,
      })),
    ),
    { path: SKILL_PATH, skill: CONDUCTOR_SKILL, command: "proctor rooms init" },
  ];
  return installed
    .filter(({ path, skill }) => skillState(resolve(root, path), skill) === "outdated")
    .map(({ path, command }) => ({
      state: "note",
      text: `${path} is outdated.`,
      advice: `Update it with: ${command}`,
    }));
}
