import { rmSync } from "node:fs";
import { badUsage } from "@proctor/core";
import { EXIT } from "../exit-codes.ts";
import type { CommandContext } from "../run-command.ts";
import { plain } from "../terminal-text.ts";
import { accountFile, parseServiceUrl, requireAccount } from "./account.ts";
import { storeAccount, storedAccount } from "./account.ts";
import { ask, readPiped } from "./ask.ts";
import { TokenRefused, callService } from "./call-service.ts";
import { describeToken, type TokenDescription } from "./describe-token.ts";

export async function logIn(
  typedUrl: string | undefined,
  context: CommandContext,
): Promise<number> {
  const { signal, print } = context;
  const url = parseServiceUrl(
    typedUrl || process.env.PROCTOR_URL?.trim() || storedAccount()?.url || (await askUrl(signal)),
  );
  const account = { url, token: await obtainToken(url, signal) };
  const token = await describeToken(account, signal);
  storeAccount(account);
  const file = accountFile();
  const next = token.scopes.includes("upload") ? "\nNext: proctor score --share" : "";
  print({ type: "logged-in", url, file, token }, () =>
    plain(`${describe(url, token)}\nIt is stored in ${file}.${next}`),
  );
  return EXIT.ok;
}

export async function showStatus({ signal, print }: CommandContext): Promise<number> {
  const account = requireAccount();
  const token = await describeToken(account, signal);
  print({ type: "logged-in", url: account.url, token }, () => plain(describe(account.url, token)));
  return EXIT.ok;
}

export async function logOut({ signal, print }: CommandContext): Promise<number> {
  const account = storedAccount();
  if (!account) {
    print({ type: "logged-out", revoked: false }, () => "You were not logged in.");
    return EXIT.ok;
  }
  const revoked = await callService(account, "/token", { method: "DELETE", signal }).then(
    () => true,
    (error: unknown) => error instanceof TokenRefused,
  );
  rmSync(accountFile(), { force: true });
  print({ type: "logged-out", revoked }, () =>
    revoked
      ? `Logged out of ${account.url}. The token no longer works.`
      : `The token is deleted here, but could not be revoked. Do that at ${account.url}/tokens.`,
  );
  return EXIT.ok;
}

function askUrl(signal: AbortSignal): Promise<string> {
  if (process.stdin.isTTY) return ask("Your Proctor's address: ", { signal });
  throw badUsage("There is no address to log in to.", "Give --url, or set PROCTOR_URL.");
}

/** Never from a flag, which the shell's history and the list of processes would show. */
async function obtainToken(url: string, signal: AbortSignal): Promise<string> {
  const given = process.env.PROCTOR_TOKEN?.trim();
  const givenFor = process.env.PROCTOR_URL?.trim() || url;
  if (given && parseServiceUrl(givenFor) === url) return given;
  if (!process.stdin.isTTY) return readPiped();
  console.error(`Make a token at ${url}/tokens`);
  return ask("Paste it here (it will not be shown): ", { signal, isSecret: true });
}

function describe(url: string, token: TokenDescription): string {
  const { name, owner, organization, scopes, expiresAt } = token;
  const life = expiresAt ? `, until ${expiresAt.slice(0, 10)}` : "";
  return [
    `Logged in to ${url} as ${owner}, in ${organization.name}.`,
    `The token "${name}" may ${scopes.join(", ")}${life}.`,
  ].join("\n");
}
