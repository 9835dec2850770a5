import { analyze, check, withChange } from "@proctor/check";
import {
  type Analysis,
  type GateName,
  RunFailure,
  analysisHeadline,
  analysisMarkdown,
  checkHeadline,
  checkMarkdown,
} from "@proctor/core";
import { describeAnalysis } from "../analyze/describe-analysis.ts";
import { describeCheck, describeCommands } from "../check/describe-check.ts";
import { ownWorkspaces } from "../check/own-workspaces.ts";
import { EXIT } from "../exit-codes.ts";
import type { CommandContext } from "../run-command.ts";
import { painterFor } from "../terminal-text.ts";
import { CHATS } from "./chat.ts";
import { fetchBase } from "./fetch-base.ts";
import type { CiJob, Variables } from "./hosts/host.ts";
import { findJob } from "./hosts/hosts.ts";
import { type PublishFlags, asLogText, orWarn, publish } from "./publish.ts";

const TOKEN = "PROCTOR_CI_TOKEN";
/** GitHub shows ten of each level for a step. */
const MOST_ANNOTATIONS = 20;

export interface CiCheckFlags extends PublishFlags {
  base?: string;
  gates: GateName[];
}

export async function runCiCheck(flags: CiCheckFlags, context: CommandContext): Promise<number> {
  const entered = enterJob();
  return checkAndPublish(flags, context, entered).catch(async (error: unknown) => {
    // Or the comment of an earlier pass would stand.
    if (error instanceof RunFailure && entered.job.base) {
      const headline = "The check could not run.";
      const markdown = `${headline} The job's log says why.\n`;
      const data = { failure: error.failure };
      await publish({ kind: "check", data, headline, markdown, isGood: false }, flags, entered);
    }
    throw error;
  });
}

async function checkAndPublish(
  flags: CiCheckFlags,
  context: CommandContext,
  { job, secrets }: ReturnType<typeof enterJob>,
): Promise<number> {
  const { root, onProgress, signal } = context;
  const base = flags.base ?? (await fetchBase(root, job.base));
  // Only commits are compared, so what the job's earlier steps have written is no part of the change.
  const report = await withChange({ root, base, head: "HEAD" }, async (change) =>
    check({
      change,
      gates: flags.gates,
      analysis: await storedAnalysis(job, change.baseCommit),
      open: ownWorkspaces(change.root, context),
      async approveCommands(commands) {
        console.error(asLogText(describeCommands(commands)));
        return true;
      },
      howToApprove: "This needs approval from someone else, which only the GitHub App can see.",
      onProgress,
      signal,
    }),
  );
  context.print({ type: "finished" }, () =>
    flags.json ? asLogJson(report) : asLogText(describeCheck(report, painterFor(process.stdout))),
  );
  for (const finding of report.findings.slice(0, MOST_ANNOTATIONS))
    if (job.annotation && !flags.json) console.log(job.annotation(finding));

  const isGood = report.verdict === "passed";
  const texts = { headline: checkHeadline(report), markdown: checkMarkdown(report) };
  await publish({ kind: "check", data: report, ...texts, isGood }, flags, { job, secrets });
  return isGood ? EXIT.ok : EXIT.belowMinimum;
}

export async function runCiAnalyze(
  reports: string[],
  flags: PublishFlags,
  context: CommandContext,
): Promise<number> {
  const { job, secrets } = enterJob();
  const analysis = await withChange({ root: context.root, head: "HEAD" }, (change) =>
    analyze(change, { reports, open: ownWorkspaces(change.root, context) }),
  );
  const paint = painterFor(process.stdout);
  context.print({ type: "finished" }, () =>
    flags.json ? asLogJson(analysis) : asLogText(describeAnalysis(analysis, flags.output, paint)),
  );

  const isGood = analysis.groups.length + analysis.gaps.length === 0;
  const texts = { headline: analysisHeadline(analysis), markdown: analysisMarkdown(analysis) };
  await publish({ kind: "analyze", data: analysis, ...texts, isGood }, flags, { job, secrets });
  return EXIT.ok;
}

/** Runners obey `##[` and `##vso[` anywhere in a line. */
function asLogJson(data: object): string {
  return JSON.stringify(data).replaceAll("#", "\\u0023");
}

/** Takes Proctor's secrets out of the environment, so that no test inherits them. */
function enterJob(): { job: CiJob; secrets: Variables } {
  const secrets: Record<string, string | undefined> = {};
  for (const name of [TOKEN, ...Object.keys(CHATS)]) {
    // Azure leaves a variable that is not defined as it was written.
    secrets[name] = process.env[name]?.trim().replace(/^\$\(.*\)$/, "") || undefined;
    delete process.env[name];
  }
  return { job: findJob(process.env, secrets[TOKEN]), secrets };
}

/** One that leaves an owner in doubt is passed over, since a run of the base has reruns and traces to go by. */
async function storedAnalysis(job: CiJob, commit: string): Promise<Analysis | undefined> {
  const reading = job.storedAnalysis?.(commit);
  const analysis = reading && (await orWarn("The base's analysis was not read", reading));
  if (analysis?.commit !== commit || analysis.isDirty || analysis.gaps.length > 0) return undefined;
  if (analysis.groups.some(({ owner }) => owner !== "test" && owner !== "application"))
    return undefined;
  console.error("Using the default branch's analysis of the base.");
  return analysis;
}
