import { destinationOf, isSentInClear } from "@proctor/core";
import { InvalidInputError } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { oweMessage } from "./message.ts";
import { sealAddress } from "./sealed-address.ts";

const LONGEST_ADDRESS = 500;
const MOST_OWED = 5;

export function setSlackWebhook(viewer: Viewer, id: string, typed: string): Promise<void> {
  return withAccess(viewer, "admin", { kind: "repository", id }, async (tx, { repository }) => {
    const url = parseAddress(typed);
    const owner = { organizationId: repository.organizationId, repositoryId: id };
    await lockRepository(tx, id);
    // What the old channel was owed goes with it.
    const { count } = await tx.slackWebhook.deleteMany({ where: owner });
    await tx.slackWebhook.create({ data: { ...owner, address: await sealAddress(id, url.href) } });
    const action = count > 0 ? "slack.replaced" : "slack.added";
    await recordInRepository(tx, viewer, repository, action, url.host);
  });
}

export function removeSlackWebhook(viewer: Viewer, id: string): Promise<void> {
  return withAccess(viewer, "admin", { kind: "repository", id }, async (tx, { repository }) => {
    await lockRepository(tx, id);
    const { count } = await tx.slackWebhook.deleteMany({ where: { repositoryId: id } });
    if (count > 0) await recordInRepository(tx, viewer, repository, "slack.removed");
  });
}

/** A worker sends it, as it would real news. */
export function testSlackWebhook(viewer: Viewer, id: string): Promise<void> {
  return withAccess(viewer, "admin", { kind: "repository", id }, async (tx, { repository }) => {
    const where = { repositoryId: id };
    await lockRepository(tx, id);
    if ((await tx.slackWebhook.count({ where })) === 0)
      throw new InvalidInputError("Store a webhook's address first.");
    if ((await tx.slackMessage.count({ where: { ...where, dueAt: { not: null } } })) >= MOST_OWED)
      throw new InvalidInputError("Earlier messages are still waiting to be sent.");
    const line = `${repository.name}: a test. Proctor will post here when a finding comes back or the score drops.`;
    await oweMessage(tx, repository, { lines: [line], path: `/repositories/${id}` });
    await recordInRepository(tx, viewer, repository, "slack.tested");
  });
}

/** The worker judges the address again when it connects. No message repeats what was typed. */
function parseAddress(typed: string): URL {
  const url = typed.length <= LONGEST_ADDRESS ? URL.parse(typed.trim()) : null;
  const listed = process.env.PROCTOR_SLACK_HOSTS?.split(/[\s,]+/) ?? [];
  const exempt = listed.flatMap((each) => destinationOf(each) ?? []);
  const isWeb = url && /^https?:$/.test(url.protocol) && !url.username && !url.password;
  if (isWeb && !isSentInClear(url.href, exempt)) return url;
  throw new InvalidInputError(
    "Give an incoming webhook's address, such as https://hooks.slack.com/services/…",
  );
}
