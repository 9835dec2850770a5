"use server";

import { addRepository, localViewer, removeRepository } from "@proctor/platform";
import { redirect } from "next/navigation";
import { z } from "zod";
import { orRefusal, type Refusal } from "../access/or-refusal.ts";
import { requireViewer } from "../access/require-viewer.ts";

export async function addRepositoryAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal & { source: string }> {
  const viewer = await requireViewer();
  const source = z.string().parse(form.get("source"));
  const { organizationId } = await localViewer();
  const added = await orRefusal(addRepository(viewer, { organizationId, source }));
  if ("refusal" in added) return { ...added, source };
  redirect(`/runs/${added.run.id}`);
}

export async function removeRepositoryAction(_previous: unknown, form: FormData): Promise<Refusal> {
  const viewer = await requireViewer();
  const id = z.string().parse(form.get("repositoryId"));
  const refused = await orRefusal(removeRepository(viewer, id));
  return refused ?? redirect("/");
}
