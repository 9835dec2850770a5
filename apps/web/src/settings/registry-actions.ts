"use server";

import { removeRegistry, setRegistry } from "@proctor/platform";
import { refresh } from "next/cache";
import { z } from "zod";
import { orRefusal, type Refusal } from "../access/or-refusal.ts";
import { requireViewer } from "../access/require-viewer.ts";

const registryForm = z.object({
  repositoryId: z.string(),
  kind: z.enum(["npm", "python"]),
  url: z.string(),
  scopes: z.string().default(""),
  username: z.string().default(""),
  secret: z.string(),
});

export async function setRegistryAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | "saved"> {
  const viewer = await requireViewer();
  const { repositoryId, ...registry } = registryForm.parse(Object.fromEntries(form));
  const refused = await orRefusal(setRegistry(viewer, repositoryId, registry));
  refresh();
  return refused ?? "saved";
}

export async function removeRegistryAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const { repositoryId, url } = registryForm
    .pick({ repositoryId: true, url: true })
    .parse(Object.fromEntries(form));
  const refused = await orRefusal(removeRegistry(viewer, repositoryId, url));
  refresh();
  return refused ?? undefined;
}
