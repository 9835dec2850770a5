import { posix } from "node:path";
import type { PrivateRegistry } from "@proctor/platform";
import { type SignIns, signInsFor } from "@proctor/sandbox";
import { stringify } from "yaml";
import type { RepositoryFiles } from "../install-plan.ts";

const SETTINGS_FILE = /(^|\/)\.(npmrc|yarnrc\.yml)$/;
const TOKEN_VARIABLE =
  /(?:auth\w*|password|username)["']?[ \t]*[=:][ \t]*["']?\$\{([A-Za-z_]\w{0,100})\}/gi;
const MOST_VARIABLES = 50;
const WORKERS_REGISTRY = [
  "npm_config_registry",
  "pnpm_config_registry",
  "YARN_NPM_REGISTRY_SERVER",
];

/** A Python index keeps its files beside `simple/`, not under it. */
export async function signIn(registries: readonly PrivateRegistry[]): Promise<SignIns | undefined> {
  if (registries.length === 0) return undefined;
  return signInsFor(
    registries.map(({ kind, url, authorization }) => ({
      url: kind === "python" ? url.replace(/\/\+?simple\/$/, "/") : url,
      authorization,
    })),
  );
}

/** Gives a value to each variable that the project's settings expect a token in, since installers stop without one. */
export function tokenVariables(files: RepositoryFiles, value: string): Record<string, string> {
  const names = files.paths
    .filter((path) => SETTINGS_FILE.test(path))
    .flatMap((path) => [...(files.read(path) ?? "").matchAll(TOKEN_VARIABLE)])
    .flatMap(([, name = ""]) => (/TOKEN|AUTH|KEY|SECRET|PASS|USER/i.test(name) ? name : []));
  return Object.fromEntries(names.slice(0, MOST_VARIABLES).map((name) => [name, value]));
}

/** A command that tells each npm installer which scopes are private. A project's own settings still win. */
export function scopesCommand(registries: readonly PrivateRegistry[]): string[] | undefined {
  const scopes = registries.flatMap(({ url, scopes }) => scopes.map((scope) => ({ scope, url })));
  if (scopes.length === 0) return undefined;
  const npmrc = scopes.map(({ scope, url }) => `${scope}:registry=${url}\n`).join("");
  const yarnrc = stringify({
    npmScopes: Object.fromEntries(
      scopes.map(({ scope, url }) => [scope.slice(1), { npmRegistryServer: url }]),
    ),
  });
  const write = 'printf %s "$0" > "$HOME/.npmrc" && printf %s "$1" > "$HOME/.yarnrc.yml"';
  return ["sh", "-c", write, npmrc, yarnrc];
}

/** A variable would overrule the registry that a project has chosen. */
export function withOwnRegistry(
  env: Record<string, string>,
  files: RepositoryFiles,
  directory: string,
): Record<string, string> {
  const read = (name: string): string => files.read(posix.join(directory, name)) ?? "";
  const hasOwn =
    /^[ \t]*registry[ \t]*=/m.test(read(".npmrc")) ||
    /^npmRegistryServer:/m.test(read(".yarnrc.yml"));
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !hasOwn || !WORKERS_REGISTRY.includes(name)),
  );
}
