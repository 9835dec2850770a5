import type { Seeded } from "./seed-repository.ts";

export interface TimedPage {
  name: string;
  /** The address of its nth request. Where there are many, each request takes another. */
  path: (request: number) => string;
  /** Text that only the finished page has, so that a quick error cannot pass. */
  proof: string;
}

export function timedPages(seeded: Seeded): TimedPage[] {
  const { organizationId, runIds, findingIds, badgeToken } = seeded;
  const repository = `/repositories/${seeded.repositoryId}`;
  const findings = `${repository}/findings`;
  const rows = "Select finding";
  const differences = "Findings that differ";
  const pages: [string, string | TimedPage["path"], string][] = [
    ["Home", "/", "open findings"],
    ["Organization", `/organizations/${organizationId}`, "open findings"],
    ["Trends", repository, "Opened against gone"],
    ["Trends, 7 days", `${repository}?period=7d`, "Opened against gone"],
    ["Runs", (n) => `${repository}/runs?before=${1000 - (n % 900)}`, "Older runs"],
    ["Runs, searched", (n) => `${repository}/runs?search=step+${1 + (n % 900)}`, "Revise the"],
    ["Findings", findings, rows],
    ["Findings, a deep page", (n) => `${findings}?page=${900 + (n % 100)}`, rows],
    ["Findings, newest first", `${findings}?sort=newest`, rows],
    ["Findings, gone", `${findings}?state=gone`, rows],
    ["Findings, searched", (n) => `${findings}?search=total+${10 + (n % 90)}`, rows],
    ["Findings, one folder", `${findings}?file=src/billing&severity=high`, rows],
    ["One finding", (n) => `${findings}/${findingIds[n % findingIds.length]}`, "The fault"],
    ["Compare, neighbours", (n) => `${repository}/compare?head=${1000 - (n % 900)}`, differences],
    ["Compare, first with last", `${repository}/compare?base=1&head=1000`, differences],
    ["The first run", `/runs/${runIds[0]}`, "Faults by file"],
    ["A later run", (n) => `/runs/${runIds.at(-1 - ((n * 7) % 900))}`, "Faults by file"],
    ["A pull request's run", `/runs/${seeded.pullRequestRunId}`, "Faults by file"],
    ["Settings", `${repository}/settings`, "Badge Markdown"],
    ["Badge", `${repository}/badge.svg?token=${badgeToken}`, "%</title>"],
  ];
  return pages.map(([name, path, proof]) => ({
    name,
    path: typeof path === "string" ? () => path : path,
    proof,
  }));
}
