import { posix } from "node:path";
import type { Failure } from "@proctor/core";
import type { PrivateRegistry } from "@proctor/platform";
import type { RepositoryFiles } from "../install-plan.ts";

/** How npm, pnpm, Yarn, pip, uv and Poetry each put it. */
const REFUSED =
  /\bE401\b|_FETCH_401\b|\b401 (Client Error|Error|Unauthorized)|Unauthorized - 401|Invalid authentication|Authorization error accessing/;
const ORIGIN = /https?:\/\/(?:[^\s/@"']{0,500}@)?([\w.[\]:-]{1,260})/g;
const NAMES_A_REGISTRY = /registry|index|^\s*url\s*=/i;
const SETTINGS = [".npmrc", ".yarnrc.yml", "pyproject.toml", "requirements.txt"];

export interface Attempted {
  registries: readonly PrivateRegistry[] | "withheld";
  /** The origins that the proxy saw refuse. It sees into no tunnel that it does not sign. */
  seen: readonly string[];
  files: RepositoryFiles;
  directory: string;
}

/** Names the registry, where an install failed for want of credentials. */
export function explainRefusal(failure: Failure, attempted: Attempted): Failure {
  const { registries, seen, files, directory } = attempted;
  const complaints = (failure.log ?? "").split("\n").filter((line) => REFUSED.test(line));
  if (failure.kind !== "install-failed" || (complaints.length === 0 && seen.length === 0))
    return failure;
  const settings = SETTINGS.flatMap(
    (name) => files.read(posix.join(directory, name))?.split("\n") ?? [],
  );
  // npm may name no address at all.
  const [hosts = []] = [seen, complaints, settings.filter((line) => NAMES_A_REGISTRY.test(line))]
    .map((lines) => [
      ...new Set(
        [...lines.join("\n").matchAll(ORIGIN)].map(([, host = ""]) => host.replace(/[.:]+$/, "")),
      ),
    ])
    .filter((found) => found.length > 0);
  const named = hosts.slice(0, 3).join(" or ");
  return {
    ...failure,
    kind: "registry-refused",
    message: `${named ? `The registry ${named}` : "A registry"} refused the install, for want of valid credentials.`,
    details: [failure.message, ...failure.details],
    advice: adviceFor(hosts, registries),
  };
}

function adviceFor(hosts: string[], registries: Attempted["registries"]): string {
  if (registries === "withheld")
    return "A fork's run gets no registry credentials. Push the commit to a branch of the repository itself.";
  const stored = registries.find(({ url }) => hosts.includes(new URL(url).host));
  return stored
    ? `The credentials stored for ${stored.url} have expired, or do not cover the package. An admin can replace them under Private registries, in the repository's settings.`
    : "An admin can add them under Private registries, in the repository's settings.";
}
