import { NotFoundError } from "@proctor/platform";
import { notFound } from "next/navigation";

/** Turns the platform's "no such thing, or not yours" into a 404. */
export async function orNotFound<Result>(call: Promise<Result>): Promise<Result> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof NotFoundError) notFound();
    throw error;
  }
}
