import { describeCommit } from "../git/read-history.ts";
import { type CheckRun, checkRunJson, checkSuiteJson } from "../json/check-run.ts";
import { accountNamed } from "../state/accounts.ts";
import { newestApp } from "../state/apps.ts";
import { suiteFor } from "../state/check-suites.ts";
import type { AppRecord, CheckRunRecord, RepositoryRecord } from "../state/records.ts";
import { repositoryNotices } from "../webhooks/notices.ts";
import type { Payload } from "../webhooks/published-payload.ts";
import type { Stage } from "./stage.ts";

export interface CheckControls {
  /** Every check run on the commit as it now stands, oldest first. */
  checkRuns(sha: string, name?: string): CheckRun[];
  rerequest(checkRun: { id: number }, login: string): Promise<void>;
  rerequestSuite(sha: string, login: string): Promise<void>;
  requestAction(checkRun: { id: number }, identifier: string, login: string): Promise<void>;
}

export function controlChecks({ world, send }: Stage, repository: RepositoryRecord): CheckControls {
  function runWith(id: number): CheckRunRecord {
    const run = repository.checkRuns.find((each) => each.id === id);
    if (!run) throw new Error(`${repository.name} has no check run with the id ${id}.`);
    return run;
  }

  /** A click reaches only the App whose check it was on. */
  function click(app: AppRecord, event: string, facts: Payload, login: string) {
    const notices = repositoryNotices(world, repository, event, facts, accountNamed(world, login));
    return send(notices.filter((notice) => notice.app === app));
  }

  function clickRun(run: CheckRunRecord, facts: Payload, login: string) {
    const checkRun = {
      ...checkRunJson(world, repository, run),
      check_suite: checkSuiteJson(world, repository, run.suite),
    };
    return click(run.suite.app, "check_run", { ...facts, check_run: checkRun }, login);
  }

  return {
    checkRuns: (sha, name) =>
      repository.checkRuns
        .filter((run) => run.suite.sha === sha && run.name === (name ?? run.name))
        .map((run) => ({
          ...checkRunJson(world, repository, run),
          annotations: [...run.annotations],
          actions: run.actions,
        })),
    rerequest: async ({ id }, login) => clickRun(runWith(id), { action: "rerequested" }, login),
    async rerequestSuite(sha, login) {
      const suite = suiteFor(world, repository, newestApp(world), sha);
      const checkSuite = {
        ...checkSuiteJson(world, repository, suite),
        head_commit: describeCommit(repository.gitDir, sha),
      };
      const facts = { action: "rerequested", check_suite: checkSuite };
      await click(suite.app, "check_suite", facts, login);
    },
    async requestAction({ id }, identifier, login) {
      const run = runWith(id);
      if (!run.actions.some((action) => action.identifier === identifier)) {
        throw new Error(`The check run offers no action "${identifier}".`);
      }
      await clickRun(run, { action: "requested_action", requested_action: { identifier } }, login);
    },
  };
}
