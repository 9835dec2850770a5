import { literalPattern } from "@proctor/runners";
import { scriptOf } from "../commands/scripts.ts";
import { holds } from "../reading/condition.ts";
import { globMatcher } from "../reading/patterns.ts";
import {
  type Setting,
  at,
  fieldsOf,
  itemsOf,
  meaningOf,
  textOf,
  textsOf,
} from "../reading/setting.ts";
import { shellWords } from "../shell/shell-tokens.ts";
import { type Job, type JobStep, limit } from "./job.ts";

const MAIN_BRANCHES = ["main", "master", "develop", "dev", "trunk", "next"];
const MOST_SHARDS = 64;

/** The jobs of a workflow or of a composite action, as a pull request would start them. */
export function githubJobs(file: Setting): Job[] {
  const triggers = at(file, "on");
  const trigger = triggerOf(triggers);
  const isTrue = (setting: Setting | undefined): boolean | undefined =>
    setting &&
    holds(textOf(setting) ?? "", (name) =>
      name === "github.event_name" ? trigger?.name : undefined,
    );
  const limitsOf = (part: Setting): JobStep["limits"] => {
    const [condition, tolerance] = [at(part, "if"), at(part, "continue-on-error")];
    const isOfOneBranch =
      trigger?.name === "pull_request" &&
      /^[\s${]*github\.ref\s*==[^|]*$/.test(textOf(condition) ?? "");
    return [
      ...limit("unreached", condition, isTrue(condition) === false || isOfOneBranch),
      ...limit("ignored", tolerance, isTrue(tolerance)),
    ];
  };
  const jobs = at(file, "runs", "steps")
    ? fieldsOf({ ...file, fields: new Map([["action", at(file, "runs") ?? file]]) })
    : fieldsOf(at(file, "jobs"));

  return jobs.map(([name, job]) => {
    const matrix = matrixOf(at(job, "strategy", "matrix"));
    const steps = itemsOf(at(job, "steps")).flatMap((step): JobStep[] => {
      const inherited = (key: string): string | undefined =>
        textOf(
          at(step, key) ?? at(job, "defaults", "run", key) ?? at(file, "defaults", "run", key),
        );
      const isRetried = /\/retry@|wretry/.test(textOf(at(step, "uses")) ?? "");
      const run =
        at(step, "run") ?? ownAction(step) ?? at(step, "with", isRetried ? "command" : "run");
      if (!run) return [];
      // Only a shell that is named gets `pipefail`.
      const shell = inherited("shell");
      const options = {
        errexit: !shell?.includes("{0}") || /\s-\w*e/.test(shell),
        pipefail: shell === "bash" || shell?.includes("pipefail"),
      };
      const added = [step, job, file]
        .map((part) => at(part, "env", "PYTEST_ADDOPTS"))
        .find(Boolean);
      const addopts = added
        ? shellWords(textOf(added) ?? "").map((value) => ({ place: added.place, value }))
        : [];
      const limits = [
        ...limit("unreached", triggers, !trigger),
        ...limitsOf(job),
        ...limitsOf(step),
        ...limit("retried", at(step, "uses"), isRetried),
      ];
      return writtenOut(textOf(run) ?? "", matrix).map((value) => ({
        script: {
          ...scriptOf({ ...run, value }, inherited("working-directory") ?? ".", options),
          addopts,
        },
        limits,
      }));
    });
    // An axis with a default, as in `matrix.os || 'linux'`, need not list it.
    for (const [, axis = ""] of meaningOf(job).matchAll(/matrix\.([\w-]+) *\|\|/g))
      matrix.delete(axis);
    return { name, steps, matrix, triggers, isStartedBy: trigger && pathFilter(trigger.settings) };
  });
}

/** Proctor's Action, as the command that it runs. */
function ownAction(step: Setting): Setting | undefined {
  const uses = at(step, "uses");
  if (!uses || !/\/proctor(@|$)/i.test(textOf(uses) ?? "")) return undefined;
  const gates = textOf(at(step, "with", "gates")) ? " --gates" : "";
  return { ...uses, value: `proctor ci ${textOf(at(step, "with", "command")) ?? "check"}${gates}` };
}

/** The event that runs it before a merge, or else after one. */
function triggerOf(
  triggers: Setting | undefined,
): { name: string; settings?: Setting } | undefined {
  const names = triggers?.fields ? [...triggers.fields.keys()] : textsOf(triggers);
  const name = ["pull_request", "pull_request_target", "merge_group", "workflow_call", "push"].find(
    (each) => {
      const [branches, types] = [
        textsOf(at(triggers, each, "branches")),
        textsOf(at(triggers, each, "types")),
      ];
      const isOnMain =
        branches.length === 0
          ? !at(triggers, each, "tags")
          : branches.some(
              (it) =>
                /^v?\d|^(stable|release)/.test(it) ||
                MAIN_BRANCHES.some((main) => globMatcher(it)(main) !== false),
            );
      return (
        names.includes(each) &&
        isOnMain &&
        (types.length === 0 || each === "merge_group" || types.includes("synchronize"))
      );
    },
  );
  return name === undefined ? undefined : { name, settings: at(triggers, name) };
}

export function isBeforeMerge({ triggers }: Job): boolean {
  const trigger = triggerOf(triggers);
  return (
    !triggers ||
    (trigger !== undefined && (trigger.name !== "push" || !at(trigger.settings, "branches")))
  );
}

/** The last pattern that matches decides. */
function pathFilter(trigger: Setting | undefined): Job["isStartedBy"] {
  const [taken, ignored] = [textsOf(at(trigger, "paths")), textsOf(at(trigger, "paths-ignore"))];
  if (taken.length + ignored.length === 0) return undefined;
  const patterns = [...taken, ...ignored].map((text) => ({
    matches: globMatcher(text.replace(/^!/, "").replace(/\*\*(?=[^/])/, "**/*")),
    starts: text.startsWith("!") === (taken.length === 0),
  }));
  return (path) => patterns.findLast(({ matches }) => matches(path))?.starts ?? taken.length === 0;
}

function matrixOf(matrix: Setting | undefined): Job["matrix"] {
  const axes = new Map<string, Setting[]>();
  const entries = [matrix, ...itemsOf(at(matrix, "include"))]
    .flatMap(fieldsOf)
    .filter(([axis]) => !/^(in|ex)clude$/.test(axis));
  for (const [axis, values] of entries)
    axes.set(axis, [...(axes.get(axis) ?? []), ...itemsOf(values)]);
  return axes;
}

/** A command once for each value of the axes that it names. */
function writtenOut(command: string, matrix: Job["matrix"]): string[] {
  return [...matrix].reduce(
    (commands, [axis, values]) => {
      const use = new RegExp(`\\$\\{\\{\\s*matrix\\.${literalPattern(axis)}\\s*\\}\\}`, "g");
      const texts = values.flatMap((value) => textOf(value) ?? []);
      const isUsed =
        command.search(use) >= 0 &&
        texts.length > 0 &&
        commands.length * texts.length <= MOST_SHARDS;
      return isUsed
        ? commands.flatMap((each) => texts.map((text) => each.replace(use, () => text)))
        : commands;
    },
    [command],
  );
}
