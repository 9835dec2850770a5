"use server";

import { redirect } from "next/navigation";
import { signOut } from "./session.ts";

export async function signOutAction(): Promise<void> {
  await signOut({ redirect: false });
  redirect("/sign-in");
}
