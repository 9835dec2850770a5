import { type Brief, RunFailure, languageOfName } from "@proctor/core";
import { isTestFile } from "@proctor/score";
import { statWithin } from "../../tasks/project-files.ts";
import { criteriaIn } from "../blindness/secrets.ts";
import { twoForms } from "../judging/held-tests.ts";
import { listFiles, readAll } from "../read-files.ts";
import type { Run } from "../run.ts";
import { readTestSource } from "../test-source/read-test-source.ts";
import { vetTests } from "./vet-tests.ts";

/** qikly's tests import a copy of the code that it keeps under this package. */
const QIKLY_PACKAGE =
  /\bfrom outputs\.agent_src\.code\.\w+ import\b|\boutputs\.agent_src\.code\.\w+\./g;

/** Holds the owner's seed tests at their own paths, with the files beside them. */
export async function takeSuppliedTests(run: Run): Promise<void> {
  const { root, task, seedTests = [] } = run.options;
  const paths = seedTests.flatMap((path) => {
    const stats = statWithin(root, path);
    if (stats) return stats.isDirectory() ? listFiles(root, path) : path;
    const advice = "Correct `seed.tests` in the task. No link is followed.";
    throw new RunFailure({
      kind: "bad-config",
      message: `The seed tests ${path} do not exist.`,
      advice,
    });
  });
  const isTest = (path: string): boolean => isTestFile(path) || seedTests.includes(path);
  const files = readAll(
    root,
    [...new Set(paths)].filter((path) => !run.project.sources.has(path)),
    "The seed tests",
  );

  for (const [path, saved] of [...files].filter(([path]) => !isTest(path))) {
    const source =
      languageOfName(path) &&
      (await readTestSource(path, ownModule(saved, task.brief), task.brief));
    const forms = source && !("problem" in source) ? await twoForms(source, task.brief) : undefined;
    if (forms) run.secrets.addTests(forms.source, forms.bare);
    const text = forms?.bare.text ?? saved;
    if (criteriaIn(text, task.criteria).length === 0) run.examiner.support[path] = text;
  }
  for (const [path, saved] of [...files].filter(([path]) => isTest(path))) {
    run.say(`Checking that each test in ${path} can fail`);
    const draft = { path, text: ownModule(saved, task.brief), stage: "supplied" } as const;
    const { file, rejected } = await vetTests(draft, task, (all) => run.examiner.tryAlone(all));
    run.rejectedTests.push(
      ...rejected.map(({ name, reason }) => ({ name, stage: draft.stage, reason })),
    );
    if (file) run.examiner.hold(file);
  }
}

function ownModule(text: string, { module }: Brief): string {
  const parent = module.split(".").slice(0, -1).join(".");
  return text.replace(QIKLY_PACKAGE, (found) => {
    if (found.startsWith("from ")) return parent ? `from ${parent} import` : "import";
    return parent && `${parent}.`;
  });
}
