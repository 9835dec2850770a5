"use server";

import { proposeDraft, tryDraft } from "@proctor/platform";
import { refresh } from "next/cache";
import { z } from "zod";
import { orRefusal, type Refusal } from "../access/or-refusal.ts";
import { requireViewer } from "../access/require-viewer.ts";

const draftForm = z.object({ repositoryId: z.string(), draft: z.string() });

export async function tryDraftAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const { repositoryId, draft } = draftForm.parse(Object.fromEntries(form));
  const run = await orRefusal(tryDraft(viewer, repositoryId, draft));
  refresh();
  return "refusal" in run ? run : undefined;
}

export async function proposeDraftAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | { url: string }> {
  const viewer = await requireViewer();
  const { repositoryId, draft } = draftForm.parse(Object.fromEntries(form));
  const url = await orRefusal(proposeDraft(viewer, repositoryId, draft));
  return typeof url === "string" ? { url } : url;
}
