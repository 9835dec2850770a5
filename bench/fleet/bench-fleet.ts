import { parseArgs } from "node:util";
import { launch } from "../../bin/launcher/processes/launch.ts";
import { seconds, table } from "../measure/markdown.ts";
import { type Hosted, startHosted } from "./start-hosted.ts";
import { timeHints } from "./time-hints.ts";
import { timePushes } from "./time-pushes.ts";
import { timeSlowSuite } from "./time-slow-suite.ts";
import { type LoadResult, timeWebhooks } from "./time-webhooks.ts";

const TARGETS = {
  webhooksASecond: 200,
  p99Ms: 250,
  overheadSeconds: 3,
  pushSeconds: 15,
  pullSeconds: 60,
};

const USAGE = `Usage: npm run bench -- fleet [options]

  --pushes N  how many warm pushes to time on each example (9)
  --slow      time only the six-minute service, which is most of the benchmark's quarter of an hour
  --no-slow   time all the rest

It starts a Docker engine, so it needs root on Linux.`;

export async function benchFleet(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    allowNegative: true,
    options: {
      pushes: { type: "string", default: "9" },
      slow: { type: "boolean" },
      help: { type: "boolean", default: false },
    },
  });
  if (values.help || !/^[1-9]\d*$/.test(values.pushes)) {
    console.log(USAGE);
    return values.help ? 0 : 2;
  }
  return launch(async (supervisor) => {
    const hosted = await startHosted(supervisor);
    const results = [
      ...(values.slow === false ? [] : [await measureSlowSuite(hosted)]),
      ...(values.slow ? [] : [await measurePlatform(hosted, Number(values.pushes))]),
    ];
    console.log(results.map(({ headline }) => headline).join(" "));
    return results.every(({ isMet }) => isMet) ? 0 : 1;
  });
}

interface Result {
  headline: string;
  isMet: boolean;
}

async function measureSlowSuite(hosted: Hosted): Promise<Result> {
  const { runs, pullSeconds } = await timeSlowSuite(hosted);
  const rows = runs.map(({ name, timings: { install = 0, baseline = 0, faults = 0 }, ...run }) => [
    name,
    ...[run.seconds, install, baseline, faults].map(seconds),
    String(run.judged),
  ]);
  const heading = [
    "Six-minute service",
    "Worker time",
    "Install",
    "Baseline",
    "Planting",
    "Faults",
  ];
  console.log(`${table(heading, rows)}\n`);
  return {
    headline: `A ten-line pull request to the six-minute service takes ${seconds(pullSeconds)} of worker time (under ${TARGETS.pullSeconds}).`,
    isMet: pullSeconds < TARGETS.pullSeconds,
  };
}

async function measurePlatform(hosted: Hosted, pushes: number): Promise<Result> {
  const python = await timePushes(hosted, "python", pushes);
  const typescript = await timePushes(hosted, "typescript", pushes);
  const heading = ["Example", "First run", "Push to check", "Slowest", "Scoring", "Overhead"];
  const rows = [python, typescript].map((each) => [
    each.example,
    ...[each.first, each.toCheck, each.slowest, each.scoring, each.overhead].map(seconds),
  ]);
  console.log(`${table(heading, rows)}\n`);

  console.log(`The worker follows ${Math.round(await timeHints(hosted))} hints a second.\n`);
  const shared = await timeWebhooks(hosted, TARGETS.p99Ms, { followed: true });
  const alone = await timeWebhooks(hosted, TARGETS.p99Ms, { followed: false });
  const answers = Object.entries({ "On the same cores": shared, Later: alone }).flatMap(
    ([when, loads]) =>
      loads.map(({ rate, middle, p99, refused }) => [
        when,
        String(rate),
        ...[middle, p99].map((time) => `${Math.round(time)} ms`),
        String(refused),
      ]),
  );
  console.log(
    `${table(["Hints followed", "Webhooks a second", "Median", "p99", "Not stored"], answers)}\n`,
  );

  const highest = (loads: LoadResult[]): number => loads.findLast(({ isMet }) => isMet)?.rate ?? 0;
  const rate = highest(alone);
  const overhead = Math.max(python.overhead, typescript.overhead);
  const toCheck = Math.max(python.toCheck, typescript.toCheck);
  const headline =
    `${rate} webhooks a second at p99 under ${TARGETS.p99Ms} ms (target ${TARGETS.webhooksASecond}), ` +
    `or ${highest(shared)} with the worker following them on the same cores. ` +
    `On the slower example, a warm run's overhead is ${seconds(overhead)} (under ${TARGETS.overheadSeconds}), ` +
    `and a push has its check in ${seconds(toCheck)} (under ${TARGETS.pushSeconds}).`;
  const isMet =
    rate >= TARGETS.webhooksASecond &&
    overhead < TARGETS.overheadSeconds &&
    toCheck < TARGETS.pushSeconds;
  return { headline, isMet };
}
