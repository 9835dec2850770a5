import { localViewer, signedInUser, type SignedInUser, type Viewer } from "@proctor/platform";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import { LOCAL_USER, auth } from "./session.ts";
import { PATH_HEADER, signInPath } from "./return-path.ts";

/** Null for a signed-out visitor. */
export const currentUser = cache(async (): Promise<SignedInUser | null> => {
  const id = (await auth())?.user?.id;
  if (id !== LOCAL_USER) return id ? signedInUser(id) : null;
  return { userId: (await localViewer()).userId, name: "Local user", isLocal: true };
});

/** For what a signed-out visitor may see too, if the repository is public. */
export async function currentViewer(): Promise<Viewer> {
  return (await currentUser()) ?? { userId: null };
}

/** For everything else. */
export async function requireViewer(): Promise<SignedInUser> {
  return (await currentUser()) ?? redirectToSignIn();
}

/** Comes back to the page afterwards. */
export async function redirectToSignIn(): Promise<never> {
  return redirect(signInPath((await headers()).get(PATH_HEADER)));
}
