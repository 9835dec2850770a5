const REMOVED = "[removed]";
/** Anything shorter is a word, and removing it everywhere would garble the text. */
const SHORTEST_SECRET = 8;
const SECRET_NAME = /SECRET|KEY|TOKEN|PASS|CREDENTIAL|DSN|WEBHOOK|COOKIE/i;

/** The first group of each is kept. */
const SHAPES = [
  /(-----BEGIN )[^]*?(?:-----END [A-Z ]*-----|$)/g,
  /(:\/\/)[^\s/]{1,500}(?=@)/g,
  /(:\/\/[^\s?#]{1,500}[?#])[^\s"'`]+/g,
  /(\/[\w.-]{0,200}\?)[\w-]{1,100}=[^\s"'`]*/g,
  /\b((?:set-)?cookie: ).+/gi,
  /\b(authorization: \w{1,20} )\S+/gi,
  /\b((?:bearer|basic) )[\w.~+/=-]{8,}/gi,
  /((?:secret|token|password|passwd|api[-_]?key|cookie|session)\w{0,20}\\?["']? ?[:=] ?)(?:\\?"[^"\n]*"|'[^'\n]*'|[^\s,;`]+)/gi,
  /\b()(?:gh[opsur]_|github_pat_|glpat-|[rs]k[-_]|xox[a-z]-|whsec_|AKIA|AIza|eyJ)[\w.-]{12,}/g,
  /()(?<![\w+=-])(?=[\w+=-]*\d)(?=[\w+=-]*[a-z])[a-z\d+=]{32,}/gi,
  /()(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b/gi,
  /([/\\](?:home|Users)[/\\]{1,2})[^/\\\s]+/g,
];

export type Redact = (text: string) => string;

/** Takes secrets, addresses and user names out of what tests printed, before a model sees it. */
export function redactor(env: Readonly<Record<string, string | undefined>>): Redact {
  // Longest first, or a secret that holds another would be left in part.
  const secrets = Object.entries(env)
    .flatMap(([name, value = ""]) => (SECRET_NAME.test(name) ? value.trim() : []))
    .filter((value) => value.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
  return (text) =>
    SHAPES.reduce(
      (rest, shape) => rest.replace(shape, `$1${REMOVED}`),
      secrets.reduce((rest, secret) => rest.replaceAll(secret, REMOVED), text),
    );
}
