import { ForbiddenError, InvalidInputError } from "@proctor/platform";
import { orNotFound } from "./or-not-found.ts";

export interface Refusal {
  refusal: string;
}

/** Returns what the platform refused as a message for the form, since a thrown one is hidden. */
export async function orRefusal<Result>(call: Promise<Result>): Promise<Result | Refusal> {
  try {
    return await orNotFound(call);
  } catch (error) {
    if (error instanceof InvalidInputError || error instanceof ForbiddenError) {
      return { refusal: error.message };
    }
    throw error;
  }
}
