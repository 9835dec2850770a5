import { z } from "zod";

const repositoryId = z.int();

/**
 * What a webhook, or the schedule, says to look at. Deliveries come late, twice and in any order, so a hint holds no
 * state: whoever follows it asks GitHub how things stand.
 */
export const hintSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("app") }),
  z.object({ kind: z.literal("installation") }),
  // An admin asks for this one. It names the members, since uninstalling ends their memberships.
  z.object({ kind: z.literal("deletion"), organizationId: z.guid(), userIds: z.array(z.guid()) }),
  z.object({ kind: z.literal("repository"), repositoryId }),
  z.object({ kind: z.literal("authorization"), userId: z.int() }),
  z.object({ kind: z.literal("branch"), repositoryId, name: z.string() }),
  z.object({ kind: z.literal("pull-request"), repositoryId, number: z.int() }),
  z.object({ kind: z.literal("release"), repositoryId, releaseId: z.int() }),
  z.object({
    kind: z.literal("button"),
    repositoryId,
    sha: z.string(),
    /** Null for a whole check suite. */
    externalId: z.string().nullable(),
    sender: z.string(),
    /** The identifier of a button of Proctor's own. GitHub's re-run has none. */
    action: z.string().optional(),
  }),
]);
export type Hint = z.infer<typeof hintSchema>;
