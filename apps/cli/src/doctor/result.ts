import { RunFailure } from "@proctor/core";

/** A `problem` keeps a score from being made. A `note` holds back only what it names. */
export interface Result {
  state: "ok" | "note" | "problem";
  text: string;
  advice?: string;
}

export function isOlder(version: string, oldest: string): boolean {
  return version.localeCompare(oldest, "en", { numeric: true }) < 0;
}

/** What Proctor would refuse with, as a result. */
export async function orFailure(
  state: Result["state"],
  look: () => Result[] | Promise<Result[]>,
): Promise<Result[]> {
  try {
    return await look();
  } catch (error) {
    if (!(error instanceof RunFailure)) throw error;
    const { message, details, advice } = error.failure;
    return [{ state, text: [message, ...details].join("\n"), advice }];
  }
}
