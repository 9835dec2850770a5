import { setTimeout as sleep } from "node:timers/promises";
import { type IPty, spawn } from "@lydell/node-pty";
import xterm, { type Terminal } from "@xterm/headless";
import { type Answer, ROOM, Refusal, type Requests } from "../protocol.ts";
import { environment, shellArguments, signalGroup } from "../start-process.ts";
import { encodeKey } from "./keys.ts";
import { readScreen } from "./read-screen.ts";

/** A screen has settled once this long has passed since the last key and the last output. */
const QUIET_MS = 400;
const MOST_SETTLING_MS = 10_000;
const MOST_STARTING_MS = 15_000;

const BETWEEN_KEYS_MS = 20;
/** Sooner, and a program takes Esc and the next key for one chord. */
const AFTER_ESCAPE_MS = 150;
const GRACE_MS = 3000;
const CANNOT_RUN = [126, 127];

interface Session {
  pty: IPty;
  screen: Terminal;
  lastActivity: number;
  /** Output that the emulator has not read yet. */
  unread: number;
  exitCode?: number;
}

let session: Session | undefined;

export async function terminal(request: Requests["terminal"]): Promise<Answer<"terminal">> {
  const { action, keys, seconds } = request;
  if (session && (action === "start" || action === "stop")) await stop(session);
  if (action === "start") session = await start(request);
  if (!session) throw new Refusal("It has not been started.");
  const sent = await type(session, keys, seconds);
  const isSettled = await settle(session);
  const { exitCode, screen } = session;
  const { cursorX, cursorY } = screen.buffer.active;
  const output = [
    exitCode === undefined
      ? `It is running, with the cursor in row ${cursorY + 1}, column ${cursorX + 1}.`
      : `It has ${action === "stop" ? "been stopped" : "exited"}, with code ${exitCode}.`,
    sent < keys.length && `Only ${sent} of the ${keys.length} keys were sent.`,
    !isSettled && "The screen was still changing.",
  ];
  const isLost = action === "start" && CANNOT_RUN.includes(exitCode ?? 0);
  return {
    output: output.filter(Boolean).join(" "),
    ...readScreen(screen),
    isLost,
    isDown: action === "start" && Boolean(exitCode),
  };
}

async function start({
  command,
  env,
  rows,
  columns: cols,
}: Requests["terminal"]): Promise<Session> {
  const options = { name: "xterm-256color", rows, cols, cwd: ROOM, env: environment(env) };
  const pty = spawn("/bin/sh", shellArguments(command), options);
  const screen = new xterm.Terminal({ rows, cols, scrollback: 0, allowProposedApi: true });
  const started: Session = { pty, screen, lastActivity: performance.now(), unread: 0 };
  // Programs ask where the cursor is, and what the terminal can do.
  screen.onData((reply) => pty.write(reply));
  pty.onData((data) => {
    if (++started.unread > 100) pty.pause();
    screen.write(data, () => {
      started.lastActivity = performance.now();
      if (--started.unread === 0) pty.resume();
    });
  });
  pty.onExit(({ exitCode, signal }) => (started.exitCode = signal ? 128 + signal : exitCode));
  await until(
    () => started.exitCode !== undefined || readScreen(screen).text !== "",
    MOST_STARTING_MS,
  );
  return started;
}

/** Sends no key unless it knows them all. Returns how many it sent. */
async function type(running: Session, keys: readonly string[], seconds: number): Promise<number> {
  for (const key of keys) encodeKey(key, false);
  const deadline = performance.now() + seconds * 1000;
  for (const [at, key] of keys.entries()) {
    if (running.exitCode !== undefined || performance.now() > deadline) return at;
    const encoded = encodeKey(key, running.screen.modes.applicationCursorKeysMode);
    if (typeof encoded === "string") running.pty.write(encoded);
    const usual = encoded === "\u001b" ? AFTER_ESCAPE_MS : BETWEEN_KEYS_MS;
    await sleep(
      typeof encoded === "number" ? Math.min(encoded, deadline - performance.now()) : usual,
    );
    running.lastActivity = performance.now();
  }
  return keys.length;
}

function settle(running: Session): Promise<boolean> {
  const isQuiet = (): boolean =>
    running.exitCode !== undefined || performance.now() - running.lastActivity >= QUIET_MS;
  return until(() => running.unread === 0 && isQuiet(), MOST_SETTLING_MS);
}

async function stop(running: Session): Promise<void> {
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    if (running.exitCode !== undefined) return;
    signalGroup(running.pty.pid, signal);
    await until(() => running.exitCode !== undefined, GRACE_MS);
  }
}

/** It waits first, so that output that is due is read before anything is judged quiet. */
async function until(isSo: () => boolean, mostMs: number): Promise<boolean> {
  const deadline = performance.now() + mostMs;
  do await sleep(25);
  while (!isSo() && performance.now() < deadline);
  return isSo();
}
