"use server";

import { TOKEN_SCOPES, createToken, revokeToken } from "@proctor/platform";
import { refresh } from "next/cache";
import { z } from "zod";
import { orRefusal, type Refusal } from "../access/or-refusal.ts";
import { requireViewer } from "../access/require-viewer.ts";

const tokenForm = z.object({
  organizationId: z.string(),
  name: z.string(),
  scopes: z.array(z.enum(TOKEN_SCOPES)),
  repositoryId: z.string().default(""),
  /** 0 for never. */
  days: z.coerce.number().int().min(0).max(365),
});

export async function createTokenAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | { secret: string }> {
  const viewer = await requireViewer();
  const typed = { ...Object.fromEntries(form), scopes: form.getAll("scopes") };
  const { organizationId, repositoryId, days, ...named } = tokenForm.parse(typed);
  const expiresAt = days === 0 ? null : new Date(Date.now() + days * 86_400_000);
  const made = await orRefusal(
    createToken(viewer, organizationId, {
      ...named,
      repositoryId: repositoryId || null,
      expiresAt,
    }),
  );
  refresh();
  return typeof made === "string" ? { secret: made } : made;
}

export async function revokeTokenAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const { organizationId, tokenId } = z
    .object({ organizationId: z.string(), tokenId: z.string() })
    .parse(Object.fromEntries(form));
  const refused = await orRefusal(revokeToken(viewer, organizationId, tokenId));
  refresh();
  return refused ?? undefined;
}
