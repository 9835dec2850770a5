"use server";

import { startRun } from "@proctor/platform";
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
