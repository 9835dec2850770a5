import { CONFIG_FILE, type GateName, parseConfig } from "@proctor/core";
import { findProjects, readTree } from "@proctor/score";
import type { PlannedCommand } from "./check-options.ts";
import type { GateContext } from "./gate-context.ts";
import type { TestsToRun } from "./policy/touched-tests.ts";
import { changesSettings } from "./strength/strength.ts";
import { filesOf } from "./test-runs/test-places.ts";
import { filesBySuite, testSuites } from "./test-runs/test-suites.ts";
import { staticChecksOf } from "./validation/static-checks.ts";
import { TIMES } from "./validation/validation.ts";

const PURPOSES: Partial<Record<GateName, string>> = {
  ownership: "on the base",
  validation: `${TIMES} times on your change`,
  strength: "with faults planted, then with all its tests",
};

/** What these gates would run, going by the files in the working tree. */
export async function plannedCommands(
  { change, config, touched, neighbours }: Pick<GateContext, "change" | "config"> & TestsToRun,
  gates: readonly GateName[],
): Promise<PlannedCommand[]> {
  const own = parseConfig((await change.after.text(CONFIG_FILE)) ?? "");
  const tree = await readTree(change.root);
  const suites = testSuites(findProjects(tree, [], own).suites, tree.files);
  const files = filesOf([
    ...touched.flatMap(({ before, after }) => after ?? before ?? []),
    ...neighbours,
  ]);
  const read = async (path: string): Promise<string | undefined> =>
    (await change.after.text(path)) ?? change.before.text(path);
  const purpose = gates.flatMap((gate) => PURPOSES[gate] ?? []).join(", and ");
  const whole =
    gates.includes("strength") && files.length === 0 && (await changesSettings(change))
      ? suites
      : [];
  const tests = [
    ...(await filesBySuite(suites, files, read)),
    ...whole.map((suite) => [suite, []] as const),
  ].map(([{ runner, directory }, paths]) => ({
    line: [runner.describe(change.root, directory), ...paths].join(" "),
    directory,
    purpose,
  }));
  const setUp = [config, own].flatMap((each) =>
    [[".", each] as const, ...each.projects].flatMap(([directory, { setup }]) =>
      setup.map((line) => ({ line, directory, purpose: "before the tests" })),
    ),
  );
  const checks = gates.includes("validation") ? await staticChecksOf(change, config) : [];
  const all = [
    ...(tests.length > 0 ? setUp : []),
    ...tests,
    ...checks.map((check) => ({
      ...check,
      purpose: "on your change, and on the base if it fails",
    })),
  ];
  return [
    ...new Map(all.map((command) => [`${command.directory} ${command.line}`, command])).values(),
  ];
}
