/** A problem that the user can mend. Its message is printed alone, with no stack. */
export class SetUpError extends Error {}

/**
 * Progress goes to stderr, because the CLI's stdout may be piped to a program.
 * @param {string} message
 */
export function progress(message) {
  process.stderr.write(`proctor: ${message}\n`);
}

/** @param {unknown} error */
export function reportError(error) {
  const isSystemError = error instanceof Error && "syscall" in error;
  if (error instanceof SetUpError || isSystemError) progress(error.message);
  else console.error(error);
}
