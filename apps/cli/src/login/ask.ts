import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { text } from "node:stream/consumers";

/** Asks at the terminal, on stderr so that `--json` stays clean. A secret is not echoed. */
export async function ask(
  question: string,
  { signal, isSecret = false }: { signal: AbortSignal; isSecret?: boolean },
): Promise<string> {
  const silence = new Writable({ write: (_chunk, _encoding, done) => done() });
  const output = isSecret ? silence : process.stderr;
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  // In raw mode, Ctrl-C is a key and no signal.
  terminal.on("SIGINT", () => process.kill(process.pid, "SIGINT"));
  if (isSecret) process.stderr.write(question);
  try {
    return (await terminal.question(question, { signal })).trim();
  } finally {
    terminal.close();
    if (isSecret) process.stderr.write("\n");
  }
}

export async function readPiped(): Promise<string> {
  return (await text(process.stdin)).trim();
}
