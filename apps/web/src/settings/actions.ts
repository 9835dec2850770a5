"use server";

import {
  deleteOrganization,
  removeVariable,
  replaceBadgeToken,
  saveSettings,
  setVariable,
} from "@proctor/platform";
import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { z } from "zod";
import { orRefusal, type Refusal } from "../access/or-refusal.ts";
import { requireViewer } from "../access/require-viewer.ts";

const checkbox = z.stringbool().default(false);
const settingsForm = z.object({
  repositoryId: z.string(),
  automatic: checkbox,
  scoresDrafts: checkbox,
  comments: checkbox,
  branchPatterns: z
    .string()
    .default("")
    .transform((text) => text.split("\n")),
});

export async function saveSettingsAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | "saved"> {
  const viewer = await requireViewer();
  const { repositoryId, ...settings } = settingsForm.parse(Object.fromEntries(form));
  const refused = await orRefusal(saveSettings(viewer, repositoryId, settings));
  refresh();
  return refused ?? "saved";
}

export async function replaceBadgeTokenAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const id = z.string().parse(form.get("repositoryId"));
  const token = await orRefusal(replaceBadgeToken(viewer, id));
  refresh();
  return typeof token === "string" ? undefined : token;
}

const variableForm = z.object({ repositoryId: z.string(), name: z.string(), value: z.string() });

export async function setVariableAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | "saved"> {
  const viewer = await requireViewer();
  const { repositoryId, ...variable } = variableForm.parse(Object.fromEntries(form));
  const refused = await orRefusal(setVariable(viewer, repositoryId, variable));
  refresh();
  return refused ?? "saved";
}

export async function removeVariableAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const { repositoryId, name } = variableForm.omit({ value: true }).parse(Object.fromEntries(form));
  const refused = await orRefusal(removeVariable(viewer, repositoryId, name));
  refresh();
  return refused ?? undefined;
}

const deletionForm = z.object({ organizationId: z.string(), name: z.string() });
const OWED =
  "The deletion has begun but is not finished, since Stripe, GitHub or the database is busy or away. Proctor keeps trying by itself.";

export async function deleteOrganizationAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal> {
  const viewer = await requireViewer();
  const { organizationId, name } = deletionForm.parse(Object.fromEntries(form));
  const outcome = await orRefusal(deleteOrganization(viewer, organizationId, name));
  if (outcome === "deleted") redirect("/");
  return outcome === "owed" ? { refusal: OWED } : outcome;
}
