import { outcomeText, parseConfig } from "@proctor/core";
import { sampleProject } from "@proctor/score/testing";
import { expect, test } from "vitest";
import { writeTests } from "../examples/write-tests.ts";
import { questionsFor } from "./find-questions.ts";

const SETTINGS = "score: { paths: src/parcels.ts }";

test("missed faults in TypeScript get questions whose tests catch them, and the same ones each time", async () => {
  const project = sampleProject({
    "package.json": '{ "type": "module", "scripts": { "test": "vitest" } }',
    // The tests reach what is scored only through what is not.
    "proctor.yaml": SETTINGS,
    "src/index.ts": 'export * from "./parcels.ts";',
    "src/parcels.ts": `
      const CODE = /^ab$/;
      export const isCode = (text: string): boolean => CODE.test(text);

      export class Van {
        #weight = 0;
        load(grams: number): void {
          this.#weight += grams;
        }
        isFull(spare: number): boolean {
          return this.#weight - spare >= 1000;
        }
      }
    `,
    "src/parcels.test.ts": `
      import { expect, test } from "vitest";
      import { Van, isCode } from "./index.ts";

      test("codes", () => {
        expect([isCode("ab"), isCode("abc")]).toEqual([true, false]);
      });

      test("vans", () => {
        const van = new Van();
        van.load(1010);
        expect([van.isFull(3), van.isFull(30)]).toEqual([true, false]);
      });
    `,
  });
  const { signal } = new AbortController();
  const context = {
    root: project.root,
    config: parseConfig(SETTINGS),
    workers: 1,
    onProgress() {},
    signal,
  };
  const report = await project.score();
  const { questions, unasked } = await questionsFor(report, context, 600);

  expect(unasked).toEqual([]);
  const asked = questions.map(({ call, outcomes, current }) =>
    [...call.setup, call.expression, outcomeText(outcomes[current]!, "typescript")].join(" "),
  );
  expect(asked).toContain('isCode("xab") returns false');
  expect(asked).toContainEqual(
    expect.stringMatching(
      /^const van = new Van\(\); van\.load\(\d+\); van\.isFull\(\d+\) returns true$/,
    ),
  );
  expect((await questionsFor(report, { ...context, workers: 2 }, 600)).questions).toEqual(
    questions,
  );

  const examples = questions.map((it) => ({ ...it, outcome: it.outcomes[it.current]! }));
  const written = await writeTests({ examples }, context);
  expect(written.examples.map(({ verdict }) => verdict)).toEqual(
    questions.map(({ faults }) => ({ kind: "catches", caught: faults, missed: [] })),
  );
}, 300_000);
