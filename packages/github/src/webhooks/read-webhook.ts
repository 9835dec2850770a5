import { verify } from "@octokit/webhooks-methods";
import { z } from "zod";
import type { Hint } from "./hint.ts";

/** GitHub sends nothing larger. */
export const MAX_WEBHOOK_BYTES = 25 * 1024 * 1024;

const HEADS = "refs/heads/";
const withId = z.object({ id: z.int() });
const branchName = z.string().transform((ref) => ref.replace(/^refs\/heads\//, ""));
const envelope = z.object({ action: z.string().optional(), installation: withId.nullish() });
const inRepository = z.object({ repository: withId, sender: z.object({ login: z.string() }) });

interface Event {
  /** Those that matter. Without them, all do. */
  actions?: string[];
  hint: z.ZodType<Hint | null>;
}

const installationChanged: Event = {
  hint: z.unknown().transform(() => ({ kind: "installation" as const })),
};

const EVENTS = new Map<string, Event>(
  Object.entries<Event>({
    installation: installationChanged,
    installation_repositories: installationChanged,
    installation_target: installationChanged,
    repository: installationChanged,
    github_app_authorization: {
      hint: z
        .object({ sender: withId })
        .transform(({ sender }) => ({ kind: "authorization" as const, userId: sender.id })),
    },
    push: {
      hint: z.object({ repository: withId, ref: z.string() }).transform(({ repository, ref }) =>
        ref.startsWith(HEADS)
          ? {
              kind: "branch" as const,
              repositoryId: repository.id,
              name: ref.slice(HEADS.length),
            }
          : null,
      ),
    },
    pull_request: {
      actions: ["opened", "reopened", "synchronize", "edited", "ready_for_review", "closed"],
      hint: inRepository.extend({ number: z.int() }).transform(({ repository, number }) => ({
        kind: "pull-request" as const,
        repositoryId: repository.id,
        number,
      })),
    },
    pull_request_review: {
      actions: ["submitted", "dismissed"],
      hint: inRepository
        .extend({ pull_request: z.object({ number: z.int() }) })
        .transform(({ repository, pull_request: { number } }) => ({
          kind: "pull-request" as const,
          repositoryId: repository.id,
          number,
        })),
    },
    release: {
      actions: ["published"],
      hint: inRepository.extend({ release: withId }).transform(({ repository, release }) => ({
        kind: "release" as const,
        repositoryId: repository.id,
        releaseId: release.id,
      })),
    },
    merge_group: {
      hint: inRepository
        .extend({ merge_group: z.object({ head_ref: branchName }) })
        .transform(({ repository, merge_group: group }) => ({
          kind: "branch" as const,
          repositoryId: repository.id,
          name: group.head_ref,
        })),
    },
    check_run: {
      actions: ["rerequested", "requested_action"],
      hint: inRepository
        .extend({
          check_run: z.object({ head_sha: z.string(), external_id: z.string().nullable() }),
          requested_action: z.object({ identifier: z.string() }).nullish(),
        })
        .transform((event) => ({
          ...button(event, event.check_run.head_sha, event.check_run.external_id),
          ...(event.requested_action && { action: event.requested_action.identifier }),
        })),
    },
    check_suite: {
      actions: ["rerequested"],
      hint: inRepository
        .extend({ check_suite: z.object({ head_sha: z.string() }) })
        .transform((event) => button(event, event.check_suite.head_sha, null)),
    },
  }),
);

function button(
  event: z.infer<typeof inRepository>,
  sha: string,
  externalId: string | null,
): Extract<Hint, { kind: "button" }> {
  const { repository, sender } = event;
  return { kind: "button", repositoryId: repository.id, sha, externalId, sender: sender.login };
}

export async function isSigned(
  secret: string,
  body: string,
  signature: string | null,
): Promise<boolean> {
  return Boolean(body && signature && (await verify(secret, body, signature)));
}

/** Null for an event that Proctor has no use for. Throws on a body that GitHub would not send. */
export function readWebhook(
  name: string,
  body: string,
): { installationId: number; hint: Hint } | null {
  const event = EVENTS.get(name);
  if (!event) return null;
  const payload: unknown = JSON.parse(body);
  const { action = "", installation } = envelope.parse(payload);
  if (event.actions && !event.actions.includes(action)) return null;
  const hint = event.hint.parse(payload);
  return hint && { installationId: installation?.id ?? 0, hint };
}
