"use server";

import { approveRun, cancelRun, repeatRun, startRun } from "@proctor/platform";
import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { z } from "zod";
import { orRefusal, type Refusal } from "../access/or-refusal.ts";
import { requireViewer } from "../access/require-viewer.ts";

export async function startRunAction(_previous: unknown, form: FormData): Promise<Refusal> {
  const viewer = await requireViewer();
  const repositoryId = z.string().parse(form.get("repositoryId"));
  const run = await orRefusal(startRun(viewer, { repositoryId }));
  return "refusal" in run ? run : redirect(`/runs/${run.id}`);
}

export async function repeatRunAction(_previous: unknown, form: FormData): Promise<Refusal> {
  const viewer = await requireViewer();
  const run = await orRefusal(repeatRun(viewer, z.string().parse(form.get("runId"))));
  return "refusal" in run ? run : redirect(`/runs/${run.id}`);
}

export async function approveRunAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const refused = await orRefusal(approveRun(viewer, z.string().parse(form.get("runId"))));
  refresh();
  return refused ?? undefined;
}

export async function cancelRunAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const refused = await orRefusal(cancelRun(viewer, z.string().parse(form.get("runId"))));
  refresh();
  return refused ?? undefined;
}
