/** Installs a package manager into the sandbox's HOME, over any that an earlier project needed. */
export function fetchManager(name: string, version: string): string[] {
  const install = 'npm install --global --prefix "$HOME/.local" --force --loglevel=error "$0"';
  return ["sh", "-c", install, `${name}@${version}`];
}
