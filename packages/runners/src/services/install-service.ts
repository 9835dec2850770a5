import { existsSync, realpathSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { RunFailure } from "@proctor/core";
import { runCommand } from "../processes/run-command.ts";
import { SERVER_USER, serverFolder } from "./mirror-folder.ts";
import { type InstalledService, cannotStart } from "./rewindable-server.ts";
import type { Service, ServiceSettings } from "./service.ts";

const CREATE_MS = 120_000;

export function findService(service: Service, settings: ServiceSettings): InstalledService {
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...service.folders()];
  const program = folders
    .flatMap((folder) => service.programs.map((name) => resolve(folder, name)))
    .find((path) => existsSync(path));
  // Its other programs are beside the real file. Redis goes by the name that it is called by.
  if (program)
    return { service, settings, program: service.create ? realpathSync(program) : program };
  throw new RunFailure({
    kind: "runner-missing",
    message: `proctor.yaml asks for ${service.title}, which is not installed.`,
    advice: `Put ${service.programs.join(" or ")} on PATH. Proctor starts its own, and leaves yours alone.`,
  });
}

/** Makes the snapshot of a server with no data in it. */
export async function createData(
  { service, settings, program }: InstalledService,
  folder: string,
  signal: AbortSignal,
): Promise<string> {
  serverFolder(folder);
  const script = service.create?.(settings);
  if (script === undefined) return folder;
  const args = ["-c", script, folder, program];
  const env = { PATH: "/usr/bin:/bin", TZ: "UTC" };
  const command = { program: "/bin/sh", args, cwd: "/", env, user: SERVER_USER };
  const { ending, output } = await runCommand(command, CREATE_MS, signal);
  if (ending !== "passed") throw cannotStart(service, output);
  return folder;
}
