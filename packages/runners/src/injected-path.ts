import { fileURLToPath } from "node:url";

/** Where the build puts code for test processes. It holds for this source file and for the CLI's bundle. */
export function injectedPath(name: string): string {
  return fileURLToPath(new URL(`../dist/injected/${name}`, import.meta.url));
}
