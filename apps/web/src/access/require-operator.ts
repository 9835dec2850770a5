import type { SignedInUser } from "@proctor/platform";
import { notFound } from "next/navigation";
import { requireViewer } from "./require-viewer.ts";

/** Whoever runs the service: they hold the link that it prints. */
export async function requireOperator(): Promise<SignedInUser> {
  const user = await requireViewer();
  return user.isLocal ? user : notFound();
}
