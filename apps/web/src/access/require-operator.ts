import { SET_UP_VIEWER, type Viewer } from "@proctor/platform";
import { notFound } from "next/navigation";
import { requireViewer } from "./require-viewer.ts";
import { hasSetUpPass } from "./set-up-pass.ts";

/** Whoever runs the service: they hold the link that it prints, or its set-up secret. */
export async function requireOperator(): Promise<Viewer> {
  if (await hasSetUpPass()) return SET_UP_VIEWER;
  const user = await requireViewer();
  return user.isLocal ? user : notFound();
}
