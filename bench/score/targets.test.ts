import { expect, it } from "vitest";
import type { Fault } from "./fault.ts";
import type { Result } from "./parts/compare.ts";
import { generatedProject } from "./projects/generated-project.ts";
import type { Project } from "./projects/project.ts";
import { speedTargets } from "./targets.ts";
import { irradiate } from "./tools/irradiate.ts";
import { moonbuggy } from "./tools/moonbuggy.ts";
import { mutmut } from "./tools/mutmut.ts";
import { proctor } from "./tools/proctor.ts";
import type { Tool } from "./tools/tool.ts";

const [one, two] = [generatedProject("pytest", 1), generatedProject("pytest", 2)];
const caught: Fault = { file: "a.py", operator: "number", verdict: "caught" };
const disagreeing = { value: { replayed: 1, disagreements: ["a.py:1"] } };

function result(project: Project, tool: Tool, cpu: number[], faults = [caught]): Result {
  const runs = cpu.map((cpuSeconds) => ({ cpuSeconds, wallSeconds: 1, peakBytes: 1, faults }));
  return { project, tool, runs, replay: { value: { replayed: 1, disagreements: [] } } };
}

function againstMutmut(first: number, second: number): Result[] {
  const ours = [result(one, proctor, [1]), result(two, proctor, [1])];
  return [...ours, result(one, mutmut, [first]), result(two, mutmut, [second])];
}

it("takes the geometric mean over projects", () => {
  expect(speedTargets(againstMutmut(2, 8))).toMatchObject([
    { headline: "4.00× against mutmut 3", standing: "reached" },
  ]);
});

it("is short of mutmut when one project is slower, whatever the mean", () => {
  expect(speedTargets(againstMutmut(0.5, 200))).toMatchObject([{ standing: "short" }]);
});

it("takes the median run, and counts only faults that ran a test", () => {
  const ours = result(one, proctor, [9, 1, 2], [caught, { ...caught, verdict: "uncovered" }]);
  expect(speedTargets([ours, result(one, mutmut, [12])])).toMatchObject([
    { headline: "6.00× against mutmut 3", standing: "aim met" },
  ]);
});

it("voids Proctor's figure when a replay disagrees", () => {
  const ours = { ...result(one, proctor, [1]), replay: disagreeing };
  expect(speedTargets([ours, result(one, mutmut, [100])])).toMatchObject([
    { measured: expect.stringContaining("void by replay"), standing: "short" },
  ]);
});

it("compares with the fastest newer tool that runs, even one whose replay disagrees", () => {
  const broken = { ...result(one, irradiate, []), error: "crashed" };
  const wrong = { ...result(one, moonbuggy, [1]), replay: disagreeing };
  expect(speedTargets([result(one, proctor, [2]), broken, wrong])).toMatchObject([
    { measured: expect.stringContaining("(moonbuggy) 0.50×"), standing: "short" },
  ]);
});
