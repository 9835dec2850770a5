"use server";

import { acceptFinding, withdrawAcceptance } from "@proctor/platform";
import { refresh } from "next/cache";
import { z } from "zod";
import { orRefusal, type Refusal } from "../access/or-refusal.ts";
import { requireViewer } from "../access/require-viewer.ts";

const findingForm = z.object({ runId: z.string(), findingId: z.string() });
const acceptanceForm = findingForm.extend({ reason: z.string() });

export async function acceptFindingAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const acceptance = acceptanceForm.parse(Object.fromEntries(form));
  const refused = await orRefusal(acceptFinding(viewer, acceptance));
  refresh();
  return refused ?? undefined;
}

export async function withdrawAcceptanceAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const finding = findingForm.parse(Object.fromEntries(form));
  const refused = await orRefusal(withdrawAcceptance(viewer, finding));
  refresh();
  return refused ?? undefined;
}
