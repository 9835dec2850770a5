import { localViewer, type Viewer } from "@proctor/platform";
import { redirect } from "next/navigation";
import { cache } from "react";
import { auth } from "./session.ts";

/** The first call of every page, action and route that is not public. */
export const requireViewer = cache(async (): Promise<Viewer> => {
  const session = await auth();
  if (!session?.user) redirect("/sign-in");
  return localViewer();
});
