import { once } from "node:events";
import { type IncomingHttpHeaders, type IncomingMessage, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { anthropic } from "./anthropic.ts";
import type { Asked, Dialect, Provider, Refusal, Said } from "./dialect.ts";
import { gemini } from "./gemini.ts";
import { openAi, openAiCompatible } from "./openai.ts";

const DIALECTS = [anthropic, openAi, gemini, openAiCompatible];
const CHARACTERS_PER_TOKEN = 4;

export interface ModelRequest extends Asked {
  provider: Provider;
  headers: IncomingHttpHeaders;
  /** As it was sent. */
  body: string;
}

export type ModelFault =
  | { fault: Refusal; headers?: Record<string, string> }
  /** It never answers, or closes the connection. */
  | { fault: "hang" | "drop" }
  | { fault: "raw"; status: number; body: string; headers?: Record<string, string> };

/** Text that is longer than the request allows is cut off. Usage is counted unless it is given. */
export type ModelReply = string | ModelWords | ModelFault;

export interface ModelWords extends Partial<Omit<Said, "calls">> {
  calls?: [name: string, input: unknown][];
}

export type ModelScript = (request: ModelRequest) => ModelReply | Promise<ModelReply>;

export type ModelsStandIn = Awaited<ReturnType<typeof startModels>>;

type Answer = { status: number; body: string; headers?: Record<string, string> | undefined };

/** Stands in for every provider of models at one address on loopback. */
export async function startModels(firstScript: ModelScript = () => "OK") {
  const key = `sk-stand-in-${crypto.randomUUID()}`;
  const requests: ModelRequest[] = [];
  const planned: ModelReply[] = [];
  let script = firstScript;

  async function answer(incoming: IncomingMessage): Promise<Answer | "hang" | "drop"> {
    const { url: path = "", headers, method } = incoming;
    const dialect = DIALECTS.find((each) => method === "POST" && each.path.test(path));
    if (!dialect) return { status: 404, body: "Not Found" };
    const body = await readText(incoming);
    const { provider } = dialect;
    const request = { ...dialect.read(JSON.parse(body), path), provider, headers, body };
    requests.push(request);
    const given = String(dialect.keyIn(headers));
    const reply: ModelReply =
      given === key ? (planned.shift() ?? (await script(request))) : { fault: "wrong-key" };
    return render(reply, dialect, request, given);
  }

  const server = createServer((incoming, outgoing) => {
    void answer(incoming)
      // A request of the wrong shape, or a script's own mistake, is not to be tried again.
      .catch((error: unknown) => json(400, { error: { message: String(error), type: "stand-in" } }))
      .then((result) => {
        if (result === "drop") outgoing.destroy();
        else if (result !== "hang") {
          const headers = { "content-type": "application/json", ...result.headers };
          outgoing.writeHead(result.status, headers).end(result.body);
        }
      });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    /** The base URL for every provider. */
    url,
    /** The only key that it takes. */
    key,
    requests,
    /** Has the CLI ask it, whatever keys the machine has. Each role's name is its model's. */
    env: {
      OPENAI_COMPATIBLE_BASE_URL: url,
      OPENAI_COMPATIBLE_API_KEY: key,
      PROCTOR_MODEL_SPEC: "openai-compatible/spec",
      PROCTOR_MODEL_TESTS: "openai-compatible/tests",
      PROCTOR_MODEL_CODER: "openai-compatible/coder",
      PROCTOR_MODEL_ROOM: "openai-compatible/room",
      PROCTOR_MODEL_OPERATOR: "openai-compatible/operator",
    },
    /** One of `ModelSettings.roles`. */
    access: (model: string, provider: Provider = "openai-compatible") => ({
      provider,
      model,
      key,
      baseUrl: url,
    }),
    /** Replaces the script, and forgets the requests and planned replies. */
    script(next: ModelScript): void {
      script = next;
      requests.length = 0;
      planned.length = 0;
    },
    /** These come, in order, before the script is asked again. */
    replyNext: (...replies: ModelReply[]): void => void planned.push(...replies),
    async close(): Promise<void> {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}

function render(
  reply: ModelReply,
  dialect: Dialect,
  asked: Asked,
  key: string,
): Answer | "hang" | "drop" {
  if (typeof reply === "string") return render({ text: reply }, dialect, asked, key);
  if (!("fault" in reply)) return json(200, dialect.write(saidIn(reply, asked), asked));
  switch (reply.fault) {
    case "hang":
    case "drop":
      return reply.fault;
    case "raw":
      return reply;
    default:
      return { ...json(...dialect.refuse(reply.fault, key)), headers: reply.headers };
  }
}

function saidIn(
  { text: whole = "", calls: wanted = [], ...given }: ModelWords,
  asked: Asked,
): Said {
  const tokens = (text: string): number => Math.ceil(text.length / CHARACTERS_PER_TOKEN);
  const text = whole.slice(0, asked.maxTokens * CHARACTERS_PER_TOKEN);
  const calls = wanted.map(([name, input], at) => ({
    id: `call_${asked.results.length + at}`,
    name,
    input,
  }));
  const usage = {
    input: tokens(asked.instructions + asked.prompt + asked.results.join("")),
    output: tokens(text + wanted.map((call) => JSON.stringify(call)).join("")),
  };
  return { usage, ending: text === whole ? "complete" : "cut-off", ...given, text, calls };
}

function json(status: number, body: object): Answer {
  return { status, body: JSON.stringify(body) };
}
