import type { RepositoryRow, Transaction } from "@proctor/db";
import { serviceUrl } from "../app/service-url.ts";
import { clip } from "../checks/wording/clip.ts";

const KEPT_MS = 7 * 86_400_000;
/** Slack refuses a block of more than 3,000 characters, and escaping can make one five. */
const LONGEST_LINE = 500;

/** Sentences, of which the first is the headline, and the page that tells the rest. */
export type Message = { lines: string[]; path: string };

/** The repository must have a webhook. */
export async function oweMessage(
  tx: Transaction,
  { organizationId, id: repositoryId }: RepositoryRow,
  content: Message,
): Promise<void> {
  const owner = { organizationId, repositoryId };
  const old = { dueAt: null, createdAt: { lt: new Date(Date.now() - KEPT_MS) } };
  await tx.slackMessage.deleteMany({ where: { ...owner, ...old } });
  await tx.slackMessage.create({ data: { ...owner, content, dueAt: new Date() } });
}

/** Names come from repositories, so they go only where Slack reads no markup and no mention. */
export function toSlackBody({ lines, path }: Message): object {
  const texts = lines.map((line) => escape(clip(line, LONGEST_LINE)));
  const link = `<${serviceUrl()}${path}|Open in Proctor>`;
  return {
    text: texts[0],
    mrkdwn: false,
    unfurl_links: false,
    blocks: [
      ...texts.map((text) => ({
        type: "section",
        text: { type: "plain_text", text, emoji: false },
      })),
      { type: "section", text: { type: "mrkdwn", text: link, verbatim: true } },
    ],
  };
}

function escape(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
