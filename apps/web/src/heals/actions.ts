"use server";

import { startHeal } from "@proctor/platform";
import { redirect } from "next/navigation";
import { z } from "zod";
import { orRefusal, type Refusal } from "../access/or-refusal.ts";
import { requireViewer } from "../access/require-viewer.ts";

export async function startHealAction(_previous: unknown, form: FormData): Promise<Refusal> {
  const viewer = await requireViewer();
  const run = await orRefusal(startHeal(viewer, z.string().parse(form.get("runId"))));
  return "refusal" in run ? run : redirect(`/runs/${run.id}`);
}
