import { createInterface } from "node:readline";
import { digest } from "./digest.ts";
import { exec } from "./exec.ts";
import { list, read, readExactly, search, write } from "./files.ts";
import { findSource } from "./find-source.ts";
import type { Answer, Operation, Requests } from "./protocol.ts";
import { copy, snapshot } from "./snapshot.ts";
import { stage } from "./stage.ts";

type Handlers = {
  [Name in Operation]: (request: Requests[Name]) => Answer<Name> | Promise<Answer<Name>>;
};

// A terminal, a browser and an MCP client each load only in the sandbox of an app that needs one.
const HANDLERS: Handlers = {
  digest,
  stage,
  snapshot,
  copy,
  findSource,
  exec,
  list,
  read,
  readExactly,
  search,
  write,
  terminal: async (request) => (await import("./terminal/terminal.ts")).terminal(request),
  browser: async (request) => (await import("./browser/browser.ts")).browser(request),
  mcpStart: async (request) => (await import("./mcp.ts")).mcpStart(request),
  mcpCall: async (request) => (await import("./mcp.ts")).mcpCall(request),
  mcpRead: async (request) => (await import("./mcp.ts")).mcpRead(request),
};

/** Answers the host until it has no more to ask. Every process of the sandbox ends with this one. */
export async function serve(): Promise<never> {
  for await (const line of createInterface({ input: process.stdin })) {
    const [name, request] = JSON.parse(line) as [Operation, never];
    let reply: object;
    try {
      reply = { answer: await HANDLERS[name](request) };
    } catch (error) {
      reply = { refusal: error instanceof Error ? error.message : String(error) };
    }
    process.stdout.write(`${JSON.stringify(reply)}\n`);
  }
  process.exit(0);
}
