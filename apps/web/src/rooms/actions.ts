"use server";

import {
  approveIssue,
  mergeFindings,
  resumeConductor,
  saveConductorSettings,
  splitFinding,
  startFix,
  startRooms,
} from "@proctor/platform";
import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { z } from "zod";
import { orRefusal, type Refusal } from "../access/or-refusal.ts";
import { requireViewer } from "../access/require-viewer.ts";
import { findingHref } from "../findings/findings-view.ts";

const ofRepository = z.object({ repositoryId: z.string() }).catchall(z.string());
const ofFinding = z.object({ repositoryId: z.string(), findingId: z.string() });
const approvalForm = ofFinding.extend({ asked: z.enum(["file", "close", "retry"]) });
const mergeForm = ofFinding.extend({ mergedId: z.string() });
const splitForm = ofFinding.extend({
  room: z.string().optional(),
  runId: z.string().optional(),
  originId: z.string().optional(),
});

async function refreshing(change: Promise<void>): Promise<Refusal | undefined> {
  const refused = await orRefusal(change);
  refresh();
  return refused ?? undefined;
}

export async function startRoomsAction(_previous: unknown, form: FormData): Promise<Refusal> {
  const viewer = await requireViewer();
  const { repositoryId, ...typed } = ofRepository.parse(Object.fromEntries(form));
  const run = await orRefusal(startRooms(viewer, repositoryId, typed));
  return "refusal" in run ? run : redirect(`/runs/${run.id}`);
}

export async function startFixAction(_previous: unknown, form: FormData): Promise<Refusal> {
  const viewer = await requireViewer();
  const { repositoryId, findingId } = ofFinding.parse(Object.fromEntries(form));
  const run = await orRefusal(startFix(viewer, repositoryId, findingId));
  return "refusal" in run ? run : redirect(`/runs/${run.id}`);
}

export async function saveConductorAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const { repositoryId, ...typed } = ofRepository.parse(Object.fromEntries(form));
  return refreshing(saveConductorSettings(viewer, repositoryId, typed));
}

export async function resumeConductorAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  return refreshing(resumeConductor(viewer, z.string().parse(form.get("repositoryId"))));
}

export async function approveIssueAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const { repositoryId, findingId, asked } = approvalForm.parse(Object.fromEntries(form));
  return refreshing(approveIssue(viewer, repositoryId, findingId, asked));
}

export async function mergeFindingsAction(
  _previous: unknown,
  form: FormData,
): Promise<Refusal | undefined> {
  const viewer = await requireViewer();
  const { repositoryId, findingId: keptId, mergedId } = mergeForm.parse(Object.fromEntries(form));
  return refreshing(mergeFindings(viewer, repositoryId, { keptId, mergedId }));
}

export async function splitFindingAction(_previous: unknown, form: FormData): Promise<Refusal> {
  const viewer = await requireViewer();
  const { repositoryId, findingId, ...choice } = splitForm.parse(Object.fromEntries(form));
  const id = await orRefusal(splitFinding(viewer, repositoryId, findingId, choice));
  return typeof id === "string" ? redirect(findingHref(repositoryId, id)) : id;
}
