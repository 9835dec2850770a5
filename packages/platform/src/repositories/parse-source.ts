import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { InvalidInputError } from "../access/errors.ts";

export interface ParsedSource {
  /** What the worker is given: a URL, an absolute path or `example:NAME`. */
  source: string;
  /** The same for every spelling of one repository. */
  key: string;
  name: string;
}

const MAX_LENGTH = 2000;
const EXAMPLES = new Map([
  ["example:python", "Python example"],
  ["example:typescript", "TypeScript example"],
]);
const PROTOCOLS = new Set(["https:", "http:", "ssh:", "git:"]);
const HOSTS_IGNORING_CASE = new Set(["github.com", "gitlab.com", "bitbucket.org"]);

// No part may start with a dash, which git and ssh would read as an option.
const USER = /^(\w[\w.-]*)?$/;
const HOST = /^(\w[\w.-]*|\[[\da-f:.]+\])$/i;
const SCP_STYLE = /^(?:(?<user>[^@/:]+)@)?(?<host>[^@/:]{2,}):(?<path>[^\s:-]\S*)$/;

const EXPECTED = "a git URL, such as https://github.com/owner/name, or a folder's absolute path";
const CREDENTIALS =
  "Take the user name, password or token out of the URL: it would be stored and shown. " +
  "For a private repository, use its ssh URL, or clone it and give the folder's path.";

/** Reads a repository's source as a person types or pastes it. */
export function parseSource(typed: string, home = homedir()): ParsedSource {
  if (typed.length > MAX_LENGTH) refuse(`That is longer than ${MAX_LENGTH} characters.`);
  const text = typed.trim().replace(/^(["'])(.*)\1$/, "$2");
  if (text === "") refuse(`Enter ${EXPECTED}.`);
  if (/\p{Cc}/u.test(text) || !text.isWellFormed()) {
    refuse("That holds a line break or an unprintable character.");
  }

  if (/^example:/i.test(text)) return example(text.toLowerCase());
  if (text === "~" || text.startsWith("~/")) return folder(home + text.slice(1));
  if (text.startsWith("/")) return folder(text);
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(text)) return url(text);
  if (/^(https?|ssh|git|file):/i.test(text)) refuse("That URL needs :// after its first word.");
  if (/^[^@/:]+:[^@/]+@/.test(text)) refuse(CREDENTIALS);

  const { user = "", host, path } = SCP_STYLE.exec(text)?.groups ?? {};
  if (host && path && USER.test(user) && HOST.test(host)) return remote(text, host, path);
  if (text.startsWith("-") || text.includes(":")) refuse(`That is not ${EXPECTED}.`);
  if (/^\w[\w-]*\.[\w.-]+\/./.test(text)) refuse("Start a URL with https://, or a path with /.");
  return refuse(
    "That is a relative path, and Proctor cannot tell where it starts. " +
      "Give the whole path, starting with / or ~/, or a git URL.",
  );
}

export function isLocalPath(source: string): boolean {
  return source.startsWith("/");
}

function example(source: string): ParsedSource {
  const name = EXAMPLES.get(source);
  if (!name) refuse(`The examples are ${[...EXAMPLES.keys()].join(" and ")}.`);
  return { source, key: keyOf(source), name };
}

function folder(path: string): ParsedSource {
  const whole = posix.resolve(path);
  const source = posix.basename(whole) === ".git" ? posix.dirname(whole) : whole;
  const name = posix.basename(source).replace(/\.git$/, "");
  if (name === "") refuse("Give the path of the repository's own folder.");
  return { source, key: keyOf(source), name };
}

function url(text: string): ParsedSource {
  const parsed = URL.parse(text);
  if (!parsed) refuse("That URL is not valid. Check its host and port.");
  if (parsed.protocol === "file:") return folder(pathOfFileUrl(parsed));
  if (!PROTOCOLS.has(parsed.protocol)) refuse("Use an https, http, ssh, git or file URL.");
  // Over ssh the user is an account, such as `git`. Over https it is often the token itself.
  if (parsed.password || (parsed.username && parsed.protocol !== "ssh:")) refuse(CREDENTIALS);
  if (!USER.test(parsed.username) || !HOST.test(parsed.hostname)) {
    refuse("That URL is not valid. Check its user and host.");
  }
  // A browser's address bar adds these, and git has no use for them.
  parsed.search = "";
  parsed.hash = "";
  const isUsualSshPort = parsed.protocol === "ssh:" && parsed.port === "22";
  return remote(parsed.href, isUsualSshPort ? parsed.hostname : parsed.host, parsed.pathname);
}

function pathOfFileUrl(parsed: URL): string {
  try {
    const path = fileURLToPath(parsed);
    if (!/\p{Cc}/u.test(path)) return path;
  } catch {
    // It names a host, or has an escape that no path can hold.
  }
  return refuse("A file URL looks like file:///path/to/repository.");
}

function remote(source: string, typedHost: string, path: string): ParsedSource {
  const host = typedHost.toLowerCase();
  const segments = path
    .replace(/\.git\/?$/i, "")
    .split("/")
    .filter(Boolean);
  if (segments.length === 0) refuse("That URL names a host, but no repository on it.");
  if (host === "github.com" && segments.length !== 2) {
    refuse("A GitHub repository's URL looks like https://github.com/owner/name, with no more.");
  }
  const identity = [host, ...segments].join("/");
  return {
    source,
    key: keyOf(HOSTS_IGNORING_CASE.has(host) ? identity.toLowerCase() : identity),
    name: segments.slice(-2).join("/"),
  };
}

/** Hashed, because an index cannot hold a text as long as a source may be. */
function keyOf(identity: string): string {
  return createHash("sha256").update(identity).digest("hex");
}

/** Messages never repeat what was typed, which may hold a secret. */
function refuse(message: string): never {
  throw new InvalidInputError(message);
}
