"use server";

import { dismissFindings, restoreFindings } from "@proctor/platform";
import { refresh } from "next/cache";
import { z } from "zod";
import { orRefusal, type Refusal } from "../access/or-refusal.ts";
import { requireViewer } from "../access/require-viewer.ts";

const selectionForm = z.object({ repositoryId: z.string(), findingIds: z.array(z.string()) });
const dismissalForm = selectionForm.extend({
  kind: z.enum(["equivalent", "not_worth_testing", "not_a_problem", "wont_fix"]),
  reason: z.string(),
});

export async function dismissFindingsAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const refused = await orRefusal(dismissFindings(viewer, dismissalForm.parse(fieldsOf(form))));
  refresh();
  return refused ?? undefined;
}

export async function restoreFindingsAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const refused = await orRefusal(restoreFindings(viewer, selectionForm.parse(fieldsOf(form))));
  refresh();
  return refused ?? undefined;
}

function fieldsOf(form: FormData): unknown {
  return { ...Object.fromEntries(form), findingIds: form.getAll("findingId") };
}
