import { closeSync, constants, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { inTheRoom, product } from "./places.ts";
import { type Answer, ROOM, type Requests } from "./protocol.ts";
import { signalGroup, startProcess } from "./start-process.ts";

const { O_WRONLY, O_CREAT, O_TRUNC, O_NOFOLLOW, O_NONBLOCK } = constants;

export async function exec(request: Requests["exec"]): Promise<Answer<"exec">> {
  const { inProduct, stdin = "", save, seconds } = request;
  const file = save === undefined ? undefined : create(inTheRoom(save));
  const { child, exited, output } = startProcess(request, {
    cwd: inProduct ? product() : ROOM,
    stdio: ["pipe", file ?? "pipe", "pipe"],
  });
  if (file !== undefined) closeSync(file);
  child.stdin?.end(stdin);
  let isTimedOut = false;
  const deadline = setTimeout(() => {
    isTimedOut = true;
    signalGroup(child.pid, "SIGKILL");
  }, seconds * 1000);
  const exitCode = await exited.finally(() => clearTimeout(deadline));
  return { output: output(), exitCode, isTimedOut };
}

function create(place: string): number {
  mkdirSync(dirname(place), { recursive: true });
  return openSync(place, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_NONBLOCK);
}
