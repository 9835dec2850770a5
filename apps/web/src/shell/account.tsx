import type { SignedInUser } from "@proctor/platform";
import { headers } from "next/headers";
import Link from "next/link";
import type { ReactNode } from "react";
import { PATH_HEADER, signInPath } from "../access/return-path.ts";
import { signOutAction } from "../access/sign-out-action.ts";
import { SubmitButton } from "../controls/submit-button.tsx";

export async function Account({ user }: { user: SignedInUser | null }): Promise<ReactNode> {
  if (!user) {
    return (
      <Link
        href={signInPath((await headers()).get(PATH_HEADER))}
        prefetch={false}
        className="button"
      >
        Sign in
      </Link>
    );
  }
  return (
    <form action={signOutAction} className="flex shrink-0 items-center gap-2">
      {!user.isLocal && (
        <span className="border-l pl-4 text-[0.8125rem] max-sm:hidden">{user.name}</span>
      )}
      <SubmitButton className="button-quiet -mr-2">Sign out</SubmitButton>
    </form>
  );
}
