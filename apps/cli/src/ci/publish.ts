import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { callApi } from "./call-api.ts";
import { CHATS } from "./chat.ts";
import type { CiJob, Variables } from "./hosts/host.ts";
import { reportPage } from "./report-page.ts";
import { putComment } from "./threads/put-comment.ts";

export interface PublishFlags {
  json?: boolean;
  output: string;
  comment: boolean;
  notify: "on-failure" | "always";
}

export interface Result {
  kind: "check" | "analyze";
  data: object;
  /** Counts alone. */
  headline: string;
  markdown: string;
  isGood: boolean;
}

/** Writes the files, the job's summary, the comment and the chat messages. Only the files have to succeed. */
export async function publish(
  { kind, data, headline, markdown: text, isGood }: Result,
  { output, comment, notify }: PublishFlags,
  { job, secrets }: { job: CiJob; secrets: Variables },
): Promise<void> {
  const title = `Proctor ${kind}`;
  const markdown = `## ${title}\n\n${text}`;
  mkdirSync(output, { recursive: true });
  const files = { json: JSON.stringify(data), md: markdown, html: reportPage(title, markdown) };
  for (const [ending, content] of Object.entries(files))
    writeFileSync(join(output, `${kind}.${ending}`), content);
  job.showSummary?.(resolve(output, `${kind}.md`));

  if (comment && job.thread) {
    const posting = { kind, markdown, create: !isGood };
    await orWarn("The comment was not written", putComment(job.thread, posting));
  } else if (comment && job.base) {
    console.error(
      "There is no comment. That needs PROCTOR_CI_TOKEN, and a pull request on GitHub, GitLab or Azure.",
    );
  }
  for (const [name, callOf] of Object.entries(CHATS)) {
    const url = secrets[name];
    if (!url || (isGood && notify === "on-failure")) continue;
    const call = callOf(url, { text: `${title}: ${headline}`, url: job.url });
    await orWarn(`Nothing was sent to ${name}`, callApi(call));
  }
}

/** For what a verdict does not rest on. A fork's token, for one, may not write. */
export async function orWarn<Value>(
  what: string,
  work: Promise<Value>,
): Promise<Value | undefined> {
  try {
    return await work;
  } catch (error) {
    console.error(`${what}: ${asLogText(error instanceof Error ? error.message : String(error))}`);
    return undefined;
  }
}

/** GitHub and Azure take orders from a job's log, so a project's text is kept from looking like one. */
export function asLogText(text: string): string {
  return text.replace(/##(?=(vso)?\[)/gi, "## ").replace(/^(\s*):(?=:)/gm, "$1: ");
}
