import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { badUsage } from "@proctor/core";

/** A token, and the one address to which it may be sent. Neither ever comes from a repository's files. */
export interface Account {
  url: string;
  token: string;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export function accountFile(): string {
  const chosen = process.env.XDG_CONFIG_HOME ?? "";
  // A relative one would be inside whichever repository the command ran in.
  const folder = isAbsolute(chosen) ? chosen : join(homedir(), ".config");
  return join(folder, "proctor", "credentials.json");
}

export function storedAccount(): Account | undefined {
  try {
    const { url, token } = JSON.parse(readFileSync(accountFile(), "utf8")) as Partial<Account>;
    return typeof url === "string" && typeof token === "string" ? { url, token } : undefined;
  } catch {
    return undefined;
  }
}

/** As a new file, so that it has neither an old one's mode nor a link's target. */
export function storeAccount(account: Account): void {
  const file = accountFile();
  const fresh = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  rmSync(fresh, { force: true });
  writeFileSync(fresh, `${JSON.stringify(account)}\n`, { mode: 0o600, flag: "wx" });
  renameSync(fresh, file);
}

/** The environment's pair, or else the stored one. The two are never mixed. */
export function requireAccount(): Account {
  const [url, token] = [process.env.PROCTOR_URL?.trim(), process.env.PROCTOR_TOKEN?.trim()];
  if (token && url) return { url: parseServiceUrl(url), token };
  if (token) throw badUsage("PROCTOR_TOKEN is set, and PROCTOR_URL is not.", "Set both.");
  const stored = storedAccount();
  if (!stored)
    throw badUsage(
      "You are not logged in.",
      "Run `proctor login`, or set PROCTOR_URL and PROCTOR_TOKEN.",
    );
  if (url && parseServiceUrl(url) !== stored.url) {
    throw badUsage(
      `PROCTOR_URL is not ${stored.url}, the only address that your stored token is sent to.`,
      "Unset it, set PROCTOR_TOKEN too, or run `proctor login` for the new address.",
    );
  }
  return stored;
}

export function parseServiceUrl(typed: string): string {
  const text = typed.includes("://") ? typed : `https://${typed}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === "https:" || (url?.protocol === "http:" && LOOPBACK.test(url.hostname)))
    return url.origin;
  throw badUsage(
    "That is not an address that a token can safely be sent to.",
    "Give an https:// address, or http://localhost:PORT for a Proctor on this machine.",
  );
}
