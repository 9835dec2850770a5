/** Where people and GitHub reach the web app, with no slash at its end. */
export function serviceUrl(): string {
  const url = process.env.PROCTOR_URL?.trim();
  if (!url) throw new Error("PROCTOR_URL is not set.");
  return new URL(url).origin;
}
