import { parseArgs } from "node:util";
import { launch } from "../../bin/launcher/processes/launch.ts";
import type { Supervisor } from "../../bin/launcher/processes/supervisor.ts";
import { megabytes, table } from "../measure/markdown.ts";
import { median, percentile } from "../measure/statistics.ts";
import { startService, startStores } from "../measure/start-service.ts";
import { timePage } from "./time-page.ts";
import { timedPages } from "./timed-pages.ts";

const TARGET_MS = 200;

const USAGE = `Usage: npm run bench -- pages [options]

  --requests N  how many times to ask for each page (60)`;

export async function benchPages(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: {
      requests: { type: "string", default: "60" },
      help: { type: "boolean", default: false },
    },
  });
  if (values.help || !/^[1-9]\d*$/.test(values.requests)) {
    console.log(USAGE);
    return values.help ? 0 : 2;
  }
  return launch((supervisor) => measure(supervisor, Number(values.requests)));
}

async function measure(supervisor: Supervisor, requests: number): Promise<number> {
  const { dataDir } = await startStores(supervisor);
  // These need the database client, which the build has only now generated.
  const { closeConnections } = await import("../../packages/platform/src/index.ts");
  const { measureStorage } = await import("./measure-storage.ts");
  const { seedRepository } = await import("./seed-repository.ts");
  supervisor.onClose(closeConnections);
  console.error("Writing the repository's history, which takes about two minutes");
  const seeded = await seedRepository();
  const storage = await measureStorage(seeded.organizationId);

  const session = await startService(supervisor, dataDir);
  const results = [];
  for (const page of timedPages(seeded)) {
    const times = await timePage(session, page, requests);
    results.push({ name: page.name, middle: median(times), p95: percentile(times, 95) });
  }

  const timings = results.map(({ name, middle, p95 }) => [name, ms(middle), ms(p95)]);
  console.log(`${table(["Page", "Median", "p95"], timings)}\n`);
  const growth = seeded.growth.map(({ name, findingRows, bytes }) => [
    name,
    whole(findingRows),
    `${whole(bytes / 1000)} kB`,
  ]);
  console.log(`${table(["Stored for", "Rows of findings and spans", "Data"], growth)}\n`);
  const runs = seeded.runIds.length;
  console.log(
    `All the runs take ${megabytes(storage.bytesOnDisk)} on disk with their indexes, and ` +
      `${whole(storage.findingRows)} rows of findings and spans.\n`,
  );
  const slowest = results.reduce((worst, each) => (each.p95 > worst.p95 ? each : worst));
  console.log(
    `With ${whole(runs)} runs and ${whole(seeded.findings)} findings (${whole(seeded.openFindings)} open), ` +
      `the slowest page is "${slowest.name}", at ${ms(slowest.p95)} p95 (target under ${TARGET_MS} ms).`,
  );
  return slowest.p95 < TARGET_MS ? 0 : 1;
}

function ms(time: number): string {
  return `${Math.floor(time)} ms`;
}

function whole(number: number): string {
  return Math.round(number).toLocaleString("en");
}
