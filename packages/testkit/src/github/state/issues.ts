import type { IssueRecord, RepositoryRecord } from "./records.ts";
import { timestamp, type World } from "./world.ts";

/** Issues and pull requests share one series, in which a test may have taken any number. */
export function nextNumber({ pulls, issues }: RepositoryRecord): number {
  const taken = new Set([...pulls, ...issues].map(({ number }) => number));
  let number = 1;
  while (taken.has(number)) number += 1;
  return number;
}

export function addIssue(
  world: World,
  repository: RepositoryRecord,
  written: Pick<IssueRecord, "number" | "title" | "body" | "labels" | "author">,
): IssueRecord {
  const issue = {
    ...written,
    id: world.nextId(),
    state: "open" as const,
    stateReason: null,
    updatedAt: timestamp(),
    comments: [],
  };
  repository.issues.push(issue);
  return issue;
}
