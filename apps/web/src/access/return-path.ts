/** The proxy puts the page's own path and query here. */
export const PATH_HEADER = "x-proctor-path";

const HERE = "http://proctor.invalid";

/** The path to come back to after signing in. One that would leave the site gives the home page. */
export function returnPath(wanted: unknown): string {
  const url = typeof wanted === "string" ? URL.parse(wanted, HERE) : null;
  return url?.origin === HERE && !url.pathname.startsWith("//") ? url.pathname + url.search : "/";
}

export function signInPath(wanted: unknown): string {
  const next = returnPath(wanted);
  return next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next }).toString()}`;
}
