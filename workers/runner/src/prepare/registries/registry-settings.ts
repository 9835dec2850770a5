import type { PrivateRegistry } from "@proctor/platform";
import { type SignIns, signInsFor } from "@proctor/sandbox";
import { stringify } from "yaml";
import type { RepositoryFiles } from "../install-plan.ts";

const SETTINGS_FILE = /(^|\/)\.(npmrc|yarnrc\.yml)$/;
const TOKEN_VARIABLE =
  /(?:auth\w{0,20}|password|username)["']?[ \t]*[=:][ \t]*["']?\$\{([A-Za-z_]\w{0,100})\}/gi;
const MOST_VARIABLES = 50;
/** The worker's variables, and how each of a project's files names a registry in their place. */
const OWN_REGISTRY = [
  {
    variables: ["npm_config_registry", "pnpm_config_registry", "YARN_NPM_REGISTRY_SERVER"],
    files: /^\.(npmrc|yarnrc\.yml)$/,
    setting: /^([ \t]*registry[ \t]*=|npmRegistryServer:)/m,
  },
  {
    variables: ["PIP_INDEX_URL", "UV_DEFAULT_INDEX"],
    files: /^((pyproject|uv)\.toml|(requirements\/[^/]+|[^/]{0,50}requirements[^/]*)\.txt)$/,
    setting: /^[ \t]*(-i[ \t]|-{0,2}index-url\b|default[ \t]*=[ \t]*true)/m,
  },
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

export function tokenNamesIn(files: RepositoryFiles): string[] {
  const names = files.paths
    .filter((path) => SETTINGS_FILE.test(path))
    .flatMap((path) => [...(files.read(path) ?? "").matchAll(TOKEN_VARIABLE)])
    .flatMap(([, name = ""]) => (/TOKEN|AUTH|KEY|SECRET|PASS|USER/i.test(name) ? name : []));
  return names.slice(0, MOST_VARIABLES);
}

/** Installers stop unless each has a value. */
export function tokenVariables(names: readonly string[], value: string): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, value]));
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
  const prefix = directory === "." ? "" : `${directory}/`;
  const own = files.paths.filter((path) => path.startsWith(prefix));
  const overruling = OWN_REGISTRY.filter((kind) =>
    own.some(
      (path) =>
        kind.files.test(path.slice(prefix.length)) && kind.setting.test(files.read(path) ?? ""),
    ),
  ).flatMap(({ variables }) => variables);
  return Object.fromEntries(Object.entries(env).filter(([name]) => !overruling.includes(name)));
}
