import { execFile } from "node:child_process";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { TOOLCHAIN } from "../execute/proctor-paths.ts";

/** Where the worker's own package managers get packages. Nothing of a repository's has a say. */
export interface Registries {
  npm?: string | undefined;
  /** Undefined for the default. */
  python?: string | undefined;
  conda?: string | undefined;
  /** Those, and the other URLs and hosts that installing from them involves. */
  all: string[];
}

const PIP_DEFAULTS =
  "from pip._internal.models.index import PyPI; print(PyPI.simple_url, PyPI.file_storage_domain)";

let asked: Promise<Registries> | undefined;

/** Asked once, since that takes a second. */
export function configuredRegistries(): Promise<Registries> {
  return (asked ??= askPackageManagers(process.env));
}

/** They know where their own settings are kept. One that is not installed names nothing. */
export async function askPackageManagers(env: NodeJS.ProcessEnv): Promise<Registries> {
  const PATH = join(TOOLCHAIN, "bin") + delimiter + env.PATH;
  // npm refuses to print a URL that holds a password; the installers then use their default.
  const ask = (program: string, ...args: string[]): Promise<string> =>
    promisify(execFile)(program, args, { cwd: "/", timeout: 60_000, env: { ...env, PATH } }).then(
      ({ stdout }) => stdout.trim(),
      () => "",
    );
  const [npm, pip, pipDefaults, mamba] = await Promise.all([
    ask("npm", "config", "get", "registry"),
    ask("python3", "-m", "pip", "config", "list"),
    ask("python3", "-c", PIP_DEFAULTS),
    ask("micromamba", "config", "list", "channel_alias", "--all"),
  ]);
  const python =
    env.UV_DEFAULT_INDEX ||
    env.UV_INDEX_URL ||
    env.PIP_INDEX_URL ||
    /^(?:global|install)\.index-url='(.*)'$/m.exec(pip)?.[1];
  const conda = /^channel_alias: (\S+)/m.exec(mamba)?.[1];
  const all = [npm, python, conda, ...pipDefaults.split(" ")].flatMap((each) => each || []);
  return { npm: npm || undefined, python, conda, all };
}
