"use server";

import { removeSlackWebhook, setSlackWebhook, testSlackWebhook } from "@proctor/platform";
import type { Viewer } from "@proctor/platform";
import { refresh } from "next/cache";
import { z } from "zod";
import { orRefusal, type Refusal } from "../access/or-refusal.ts";
import { requireViewer } from "../access/require-viewer.ts";

type Outcome = Promise<Refusal | undefined>;

const slackForm = z.object({ repositoryId: z.string(), address: z.string().default("") });

export async function setSlackAction(_previous: unknown, form: FormData): Outcome {
  return change(form, setSlackWebhook);
}

export async function testSlackAction(_previous: unknown, form: FormData): Outcome {
  return change(form, testSlackWebhook);
}

export async function removeSlackAction(_previous: unknown, form: FormData): Outcome {
  return change(form, removeSlackWebhook);
}

async function change(
  form: FormData,
  call: (viewer: Viewer, repositoryId: string, address: string) => Promise<void>,
): Outcome {
  const viewer = await requireViewer();
  const { repositoryId, address } = slackForm.parse(Object.fromEntries(form));
  const refused = await orRefusal(call(viewer, repositoryId, address));
  refresh();
  return refused ?? undefined;
}
