"use server";

import { givePlace, openPortal, setCap, startCheckout } from "@proctor/platform";
import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { z } from "zod";
import { orRefusal, type Refusal } from "../access/or-refusal.ts";
import { requireViewer } from "../access/require-viewer.ts";

const inOrganization = z.object({ organizationId: z.string() });
const checkoutForm = inOrganization.extend({ plan: z.string() });
const capForm = inOrganization.extend({ repositoryId: z.string(), minutes: z.string() });
const placeForm = inOrganization.extend({
  repositoryId: z.string(),
  insteadOf: z.string().optional(),
});

export async function startCheckoutAction(_previous: unknown, form: FormData): Promise<Refusal> {
  const viewer = await requireViewer();
  const { organizationId, plan } = checkoutForm.parse(Object.fromEntries(form));
  return goTo(startCheckout(viewer, organizationId, plan));
}

export async function openPortalAction(_previous: unknown, form: FormData): Promise<Refusal> {
  const viewer = await requireViewer();
  return goTo(openPortal(viewer, inOrganization.parse(Object.fromEntries(form)).organizationId));
}

export async function setCapAction(_previous: unknown, form: FormData): Promise<Refusal | "saved"> {
  const viewer = await requireViewer();
  const { organizationId, ...cap } = capForm.parse(Object.fromEntries(form));
  const refused = await orRefusal(setCap(viewer, organizationId, cap));
  refresh();
  return refused ?? "saved";
}

export async function givePlaceAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const { organizationId, ...choice } = placeForm.parse(Object.fromEntries(form));
  const refused = await orRefusal(givePlace(viewer, organizationId, choice));
  refresh();
  return refused ?? undefined;
}

async function goTo(address: Promise<string>): Promise<Refusal> {
  const outcome = await orRefusal(address);
  return typeof outcome === "string" ? redirect(outcome) : outcome;
}
