"use server";

import { describeApp } from "@proctor/platform";
import { redirect } from "next/navigation";
import type { Refusal } from "../access/or-refusal.ts";
import { grantSetUpPass } from "../access/set-up-pass.ts";

export async function openSetUpAction(_previous: unknown, form: FormData): Promise<Refusal> {
  if (await describeApp())
    return { refusal: "This service already has an App. Reload to sign in." };
  if (!(await grantSetUpPass(form.get("secret")))) return { refusal: "That is not the secret." };
  return redirect("/setup");
}
