import type { AppRecord, CheckSuiteRecord, RepositoryRecord } from "./records.ts";
import type { World } from "./world.ts";

/** An App has one suite for each commit, made when first needed. */
export function suiteFor(
  world: World,
  { checkSuites }: RepositoryRecord,
  app: AppRecord,
  sha: string,
): CheckSuiteRecord {
  const existing = checkSuites.find((suite) => suite.app === app && suite.sha === sha);
  if (existing) return existing;
  const suite = { id: world.nextId(), app, sha };
  checkSuites.push(suite);
  return suite;
}
