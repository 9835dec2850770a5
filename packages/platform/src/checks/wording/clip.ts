/** A report comes out of the sandbox, so any of its texts may be of any length. */
export function clip(text: string, length: number): string {
  const whole = text.replaceAll("\0", "\uFFFD");
  return (whole.length <= length ? whole : `${whole.slice(0, length - 1)}…`).toWellFormed();
}
