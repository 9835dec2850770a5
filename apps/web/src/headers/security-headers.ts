const STRIPE_PAGES = ["https://checkout.stripe.com", "https://billing.stripe.com"];
const YEAR_SECONDS = 365 * 24 * 60 * 60;

type Settings = Record<string, string | undefined>;

/** Those that differ by request or by setting. `next.config.ts` has the rest, fixed at the build. */
export function securityHeaders(env: Settings = process.env): Record<string, string> {
  const evalForDebugging = env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  const policy = [
    "default-src 'self'",
    `script-src 'nonce-${btoa(crypto.randomUUID())}' 'strict-dynamic'${evalForDebugging}`,
    "style-src 'self' 'unsafe-inline'",
    "object-src 'none'",
    "base-uri 'none'",
    `form-action 'self' ${formTargets(env).join(" ")}`,
    "frame-ancestors 'none'",
  ];
  const isHttps = originOf(env.PROCTOR_URL)?.startsWith("https:");
  return {
    "Content-Security-Policy": policy.join("; "),
    ...(isHttps && { "Strict-Transport-Security": `max-age=${YEAR_SECONDS}` }),
  };
}

/** Signing in, creating the App and paying send a form elsewhere, if only by a redirect. */
function formTargets(env: Settings): string[] {
  const github = originOf(env.PROCTOR_GITHUB_URL) ?? "https://github.com";
  if (!env.STRIPE_SECRET_KEY?.trim()) return [github];
  const stripe = originOf(env.STRIPE_API_URL);
  return [github, ...STRIPE_PAGES, ...(stripe ? [stripe] : [])];
}

function originOf(url: string | undefined): string | undefined {
  return URL.parse(url?.trim() ?? "")?.origin;
}
