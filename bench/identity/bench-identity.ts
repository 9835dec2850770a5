import { parseArgs } from "node:util";
import { ROOT } from "../../bin/bootstrap/paths.mjs";
import { table } from "../measure/markdown.ts";
import { followIds, type Kept } from "./follow-ids.ts";
import { readHistory } from "./history.ts";

const TARGET = 0.99;

const USAGE = `Usage: npm run bench -- identity [options]

  --repository DIR  a git repository of Python, TypeScript or JavaScript (this one)
  --ref REF         where its history ends (HEAD)
  --commits N       how many commits that change its source to follow (50)
  --list            name each fault that lost its id`;

export async function benchIdentity(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: {
      repository: { type: "string", default: ROOT },
      ref: { type: "string", default: "HEAD" },
      commits: { type: "string", default: "50" },
      list: { type: "boolean", default: false },
      help: { type: "boolean", default: false },
    },
  });
  if (values.help || !/^[1-9]\d*$/.test(values.commits)) {
    console.log(USAGE);
    return values.help ? 0 : 2;
  }
  const commits = await readHistory(values.repository, values.ref, Number(values.commits));
  const { everywhere, inChangedFiles, shared, lost } = followIds(values.repository, commits);
  if (inChangedFiles.faults === 0) {
    console.error("No commit there changes a file and leaves some of its faults alone.");
    return 2;
  }

  if (values.list) console.log(`${lost.join("\n")}\n`);
  const share = (part: number, { faults }: Kept): string =>
    `${(Math.floor((10_000 * part) / faults) / 100).toFixed(2)}%`;
  const row = (name: string, kept: Kept): string[] => [
    name,
    String(kept.faults),
    share(kept.byId, kept),
    share(kept.byFingerprint, kept),
  ];
  const heading = ["Untouched faults", "Followed", "Kept their id", "Kept their fingerprint"];
  console.log(table(heading, [row("All", everywhere), row("In changed files", inChangedFiles)]));
  console.log(
    `\nOver ${commits.length - 1} commits, ${share(inChangedFiles.byId, inChangedFiles)} of the ` +
      `untouched faults in changed files kept their id (target ${TARGET * 100}%), and ` +
      `${shared} ids named two faults (target 0).`,
  );
  return inChangedFiles.byId >= TARGET * inChangedFiles.faults && shared === 0 ? 0 : 1;
}
