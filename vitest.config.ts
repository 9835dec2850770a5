import { availableParallelism } from "node:os";
import { type TestProjectInlineConfiguration, defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** `npm run test:full` sets it, for the tests that take too long for every change. */
const isFull = process.env.TEST_FULL === "1";

/** Small files that take long. Started last, they would leave the other cores idle. */
const LONG = [
  "bin/launcher/installing.",
  "e2e/",
  "workers/runner/src/main.",
  "apps/cli/src/rooms/examples.",
  "packages/score/src/playwright-projects.",
];

/** Their tests change nothing global, so their files can share a process and what it has loaded. */
const PURE = "packages/{core,check}";

function testsIn(name: string, folders: string, isolate: boolean): TestProjectInlineConfiguration {
  const include = [`${folders}/**/*${isFull ? ".full" : ""}.test.{ts,tsx}`];
  const exclude = isolate ? [`${PURE}/**`] : [];
  return { extends: true, test: { name, include, exclude, isolate } };
}

class LongFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLong = ({ moduleId }: TestSpecification): number =>
      Number(LONG.some((path) => moduleId.startsWith(`${import.meta.dirname}/${path}`)));
    return (await super.sort(files)).toSorted((a, b) => isLong(b) - isLong(a));
  }
}

export default defineConfig({
  test: {
    projects: [
      testsIn("isolated", "{apps,packages,workers,bin,bench,e2e}", true),
      testsIn("shared", PURE, false),
    ],
    exclude: [
      "**/node_modules/**",
      "**/fixtures/**",
      "**/.next/**",
      ...(isFull ? [] : ["**/*.full.test.*"]),
    ],
    // Vitest would leave one core idle, and these tests spend much of their time waiting.
    maxWorkers: isFull ? 1 : availableParallelism() + 1,
    sequence: { sequencer: LongFirst },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
