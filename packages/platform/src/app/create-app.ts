import { convertManifest, hasStatus, manifestForm } from "@proctor/github";
import { z } from "zod";
import { InvalidInputError, NotFoundError } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { localViewer } from "../local/local-viewer.ts";
import { WrongKeyError, seal, unseal } from "./sealing.ts";
import { serviceUrl } from "./service-url.ts";
import { readApp, storeApp } from "./stored-app.ts";

const PURPOSE = "creating the app";
const STATE_LIFE_MS = 2 * 60 * 60_000;
const stateSchema = z.object({ issuedAt: z.number() });

/** Who holds PROCTOR_SETUP_SECRET. No such user exists, so it can do nothing but create the App. */
export const SET_UP_VIEWER: Viewer = { userId: "00000000-0000-4000-8000-000000000003" };

export interface AppForm {
  /** Post `manifest` to `action`, from the browser. */
  action: string;
  manifest: string;
  serviceUrl: string;
}

/** For whoever runs the service. */
export async function appCreationForm(
  viewer: Viewer,
  choices: { organization?: string | undefined; isPublic: boolean },
): Promise<AppForm> {
  await requireOperator(viewer);
  const state = await seal(PURPOSE, { issuedAt: Date.now() });
  const url = serviceUrl();
  return { ...manifestForm({ ...choices, state, serviceUrl: url }), serviceUrl: url };
}

/** Takes what GitHub sends the browser back with. The state shows that this service asked for it. */
export async function createApp(
  viewer: Viewer,
  { code, state }: { code: string; state: string },
): Promise<void> {
  await requireOperator(viewer);
  if (await readApp()) throw alreadyCreated();
  if (!(await isOwnState(state))) {
    throw new InvalidInputError("That App was not started here, or more than two hours ago.");
  }
  const credentials = await convertManifest(code).catch((error: unknown) => {
    if (!hasStatus(error, 404, 422)) throw error;
    throw new InvalidInputError("GitHub refused the code, which works once and for an hour.");
  });
  if (!(await storeApp(credentials))) throw alreadyCreated();
}

async function requireOperator({ userId }: Viewer): Promise<void> {
  if (userId === SET_UP_VIEWER.userId) return;
  if (userId !== (await localViewer()).userId) throw new NotFoundError();
}

async function isOwnState(state: string): Promise<boolean> {
  try {
    return stateSchema.parse(await unseal(PURPOSE, state)).issuedAt > Date.now() - STATE_LIFE_MS;
  } catch (error) {
    if (error instanceof WrongKeyError) return false;
    throw error;
  }
}

function alreadyCreated(): InvalidInputError {
  return new InvalidInputError("This service already has an App.");
}
