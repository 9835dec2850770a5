"use server";

import { createShare, revokeShare } from "@proctor/platform";
import { refresh } from "next/cache";
import { z } from "zod";
import { orRefusal, type Refusal } from "../access/or-refusal.ts";
import { requireViewer } from "../access/require-viewer.ts";
import { DEFAULT_LIFETIME, expiryOf } from "./lifetimes.ts";

const shareForm = z.object({
  runId: z.string(),
  lifetime: z.enum(["day", "week", "month", "forever"]).default(DEFAULT_LIFETIME),
  withoutSource: z.stringbool().default(false),
});

export async function createShareAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const { runId, lifetime, withoutSource } = shareForm.parse(Object.fromEntries(form));
  const expiresAt = expiryOf(lifetime, new Date());
  const share = await orRefusal(
    createShare(viewer, { runId, expiresAt, includeSource: !withoutSource }),
  );
  refresh();
  return "refusal" in share ? share : undefined;
}

export async function revokeShareAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const refused = await orRefusal(revokeShare(viewer, z.string().parse(form.get("shareId"))));
  refresh();
  return refused ?? undefined;
}
