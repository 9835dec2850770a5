"use server";

import { github } from "./github-sign-in.ts";
import { returnPath } from "./return-path.ts";

export async function signInAction(form: FormData): Promise<void> {
  await github.signIn("github", { redirectTo: returnPath(form.get("next")) });
}
