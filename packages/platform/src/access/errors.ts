/** The thing does not exist, or the caller may not see it. The two are never told apart. */
export class NotFoundError extends Error {
  override readonly name = "NotFoundError";

  constructor() {
    super("Not found.");
  }
}

/** The viewer may see the thing, but not do this to it. */
export class ForbiddenError extends Error {
  override readonly name = "ForbiddenError";
}

/** The message is written for the person who typed the input. */
export class InvalidInputError extends Error {
  override readonly name = "InvalidInputError";
}

/** A row that was just checked may still have been deleted by the time that it is read. */
export function found<T>(value: T | null | undefined): T {
  if (value === null || value === undefined) throw new NotFoundError();
  return value;
}
