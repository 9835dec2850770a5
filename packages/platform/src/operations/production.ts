const SECRET_LENGTH = 32;
const PASSWORD_LENGTH = 16;
const LEAST_DISTINCT_CHARACTERS = 5;
const PLACEHOLDER =
  /change.?(me|this)|replace|example|placeholder|insecure|default|password|secret/i;
const LOOPBACK = new Set(["localhost", "127.0.0.1", "[::1]"]);

/** The images set it. NODE_ENV says only how the web app was built. */
export function isProduction(env: NodeJS.ProcessEnv = process.env): boolean {
  return env.PROCTOR_ENV?.trim().toLowerCase() === "production";
}

/** What would do on one's own machine, and must not face strangers. Blank settings are left out of `env`. */
export function productionProblems(env: NodeJS.ProcessEnv): string[] {
  const problems: string[] = [];
  if (env.PROCTOR_LOCAL_SECRET) {
    problems.push("PROCTOR_LOCAL_SECRET must not be set: production has no local sign-in.");
  }
  for (const name of [
    "PROCTOR_ENCRYPTION_KEY",
    "AUTH_SECRET",
    "PROCTOR_SETUP_SECRET",
    "STRIPE_WEBHOOK_SECRET",
  ]) {
    const secret = env[name];
    if (secret && isWeak(secret, SECRET_LENGTH)) {
      problems.push(`${name} must be ${SECRET_LENGTH} random characters or more.`);
    }
  }
  for (const name of ["DATABASE_URL", "REDIS_URL"]) {
    const url = URL.parse(env[name] ?? "");
    if (url && isWeak(passwordOf(url), PASSWORD_LENGTH)) {
      problems.push(
        `${name} must hold a password of ${PASSWORD_LENGTH} random characters or more.`,
      );
    }
  }
  for (const name of [
    "PROCTOR_URL",
    "PROCTOR_GITHUB_URL",
    "PROCTOR_GITHUB_API_URL",
    "STRIPE_API_URL",
  ]) {
    const url = URL.parse(env[name] ?? "");
    if (url?.protocol === "http:" && !LOOPBACK.has(url.hostname)) {
      problems.push(`${name} must begin with https://, unless it is localhost.`);
    }
  }
  return problems;
}

export function passwordOf(url: URL): string {
  return url.searchParams.get("password") ?? url.password;
}

function isWeak(secret: string, length: number): boolean {
  return (
    secret.length < length ||
    PLACEHOLDER.test(secret) ||
    new Set(secret).size < LEAST_DISTINCT_CHARACTERS
  );
}
