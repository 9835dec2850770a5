"use server";

import { replaceBadgeToken, saveSettings } from "@proctor/platform";
import { refresh } from "next/cache";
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
