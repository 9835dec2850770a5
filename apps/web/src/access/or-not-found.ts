import { NotFoundError } from "@proctor/platform";
import { notFound } from "next/navigation";
import { currentUser, redirectToSignIn } from "./require-viewer.ts";

/** Turns the platform's "no such thing, or not yours" into a 404. */
export async function orMissing<Result>(call: Promise<Result>): Promise<Result> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof NotFoundError) notFound();
    throw error;
  }
}

/** The same, but a signed-out visitor is asked to sign in, whether or not the thing exists. */
export async function orNotFound<Result>(call: Promise<Result>): Promise<Result> {
  try {
    return await call;
  } catch (error) {
    if (!(error instanceof NotFoundError)) throw error;
    return (await currentUser()) ? notFound() : redirectToSignIn();
  }
}
