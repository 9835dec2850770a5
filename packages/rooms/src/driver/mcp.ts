import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { type Answer, ROOM, Refusal, type Requests, cut } from "./protocol.ts";
import { environment, keepOutput, shellArguments } from "./start-process.ts";

const PATIENCE = { timeout: 60_000 };
const MOST_TOOLS = 100;

const client = new Client({ name: "proctor-room", version: "1" });
let isDown = false;
client.onclose = () => void (isDown = true);

export async function mcpStart({
  command,
  env,
}: Requests["mcpStart"]): Promise<Answer<"mcpStart">> {
  const transport = new StdioClientTransport({
    command: "/bin/sh",
    args: shellArguments(command),
    env: environment(env),
    cwd: ROOM,
    stderr: "pipe",
  });
  const log = keepOutput([transport.stderr]);
  await client.connect(transport, PATIENCE).catch((error: Error) => {
    throw new Refusal(`${error.message}\n${log()}`.trim());
  });
  const { tools: hasTools, resources } = client.getServerCapabilities() ?? {};
  const { tools } = hasTools ? await client.listTools(undefined, PATIENCE) : { tools: [] };
  if (tools.length > MOST_TOOLS) throw new Refusal(`It has more than ${MOST_TOOLS} tools.`);
  return {
    instructions: cut(client.getInstructions() ?? ""),
    hasResources: resources !== undefined,
    tools: tools.map(({ name, description = "", inputSchema: schema }) => ({
      name,
      description: cut(description),
      schema,
    })),
  };
}

export async function mcpCall({ name, input }: Requests["mcpCall"]): Promise<Answer<"mcpCall">> {
  const result = await client
    .callTool({ name, arguments: input }, PATIENCE)
    .catch((error: Error) => error.message);
  if (typeof result === "string") return { output: cut(result), isError: true, isDown };
  const parts = result.content.map((part) => {
    if (part.type === "text") return part.text;
    if (part.type === "resource_link") return `[resource ${part.uri}]`;
    return part.type === "resource" && "text" in part.resource
      ? part.resource.text
      : `[${part.type}]`;
  });
  const text = parts.join("\n") || JSON.stringify(result.structuredContent ?? "");
  return { output: cut(text), isError: result.isError === true, isDown };
}

export async function mcpRead({ uri }: Requests["mcpRead"]): Promise<Answer<"mcpRead">> {
  if (!uri) {
    const { resources } = await client.listResources(undefined, PATIENCE);
    const lines = resources.map((each) => `${each.uri}: ${each.description ?? each.name}`);
    return { output: cut(lines.join("\n") || "It has no resources.") };
  }
  const { contents } = await client.readResource({ uri }, PATIENCE);
  return { output: cut(contents.map((it) => ("text" in it ? it.text : "[not text]")).join("\n")) };
}
