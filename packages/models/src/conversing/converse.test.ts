import { providerName } from "@proctor/core";
import { startModels } from "@proctor/testkit";
import { afterAll, describe, expect, it } from "vitest";
import { openModels } from "../index.ts";

const server = await startModels();
afterAll(() => server.close());

const BUDGET = { calls: 20, tokens: 100_000, dollars: 1 };
const schema = { type: "object", properties: { path: { type: "string" } } };
const OPENING = {
  role: "room",
  instructions: "Be brief.",
  tools: [{ name: "read", description: "Reads a file.", schema }],
};
const never = new AbortController().signal;

function open(provider = "openai-compatible", budget = BUDGET) {
  const settings = { roles: { room: server.access("small", provider) }, budget };
  return openModels(settings, { onCall() {} });
}

describe.each(providerName.options)("a conversation with %s", (provider) => {
  it("carries calls, their results and a picture to the next turn", async () => {
    const calls = [
      ["read", { path: "a" }],
      ["read", { path: "b" }],
    ];
    server.script(({ results }) => (results.length === 0 ? { text: "Looking.", calls } : "Done."));
    const conversation = open(provider).converse(OPENING);
    const turn = await conversation.next("What is in them?");
    expect(turn.calls.map(({ name, input }) => [name, input])).toEqual(calls);

    const image = Uint8Array.of(0xff, 0xd8, 0xff, 0xe0);
    const last = await conversation.next([
      { call: turn.calls[0], text: "one", isError: false, image },
      { call: turn.calls[1], text: "No such file.", isError: true },
    ]);
    expect(last).toEqual({ text: "Done.", calls: [], isCutOff: false });
    expect(server.requests[1]).toMatchObject({
      instructions: "Be brief.",
      prompt: "What is in them?",
      tools: ["read"],
      results: ["one", expect.stringContaining("No such file.")],
      images: provider === "openai-compatible" ? 0 : 1,
    });
  });

  it("goes on after an empty turn, and after a call of a tool that was not offered", async () => {
    server.script(() => "Done.");
    server.replyNext("", { calls: [["erase", {}]] });
    const conversation = open(provider).converse(OPENING);
    expect((await conversation.next("Go.")).text).toBe("");
    const [call] = (await conversation.next("Go on.")).calls;
    expect(call.name).toBe("erase");
    const last = await conversation.next([{ call, text: "No such tool.", isError: true }]);
    expect(last.text).toBe("Done.");
    expect(server.requests[2].results).toHaveLength(1);
  });
});

it("marks only the last message for Anthropic's cache, and sends no half of a character", async () => {
  server.script(() => "Yes.");
  const conversation = open("anthropic").converse(OPENING);
  await conversation.next("One.");
  await conversation.next("Two 😀".slice(0, -1));
  const { messages } = JSON.parse(server.requests[1].body);
  expect(messages.map(({ content }) => content[0].cache_control?.type)).toEqual([
    undefined,
    undefined,
    "ephemeral",
  ]);
  expect(messages[2].content[0].text).toBe("Two \ufffd");
});

it("hands over arguments that are no JSON as they came", async () => {
  server.script(() => ({ calls: [["read", '{"path": ']] }));
  const { calls } = await open().converse(OPENING).next("Go.");
  expect(calls).toMatchObject([{ name: "read", input: '{"path": ' }]);
});

it("counts the whole conversation against the budget at each turn", async () => {
  server.script(() => "Yes.");
  const conversation = open(undefined, { ...BUDGET, tokens: 5000 }).converse(OPENING);
  await conversation.next("word ".repeat(2000));
  await expect(conversation.next("And?")).rejects.toThrow(/budget of 5,000 tokens/);
  expect(server.requests).toHaveLength(1);
});

it("holds a share to its own budget and to the whole", async () => {
  server.script(() => "Yes.");
  const whole = open(undefined, { ...BUDGET, calls: 3 });
  const [one, other] = [1, 2].map(() => whole.share({ ...BUDGET, calls: 2 }, never));
  const say = (models) => models.converse(OPENING).next("Go.");
  await say(one);
  await say(one);
  await expect(say(one)).rejects.toThrow(/budget of 2 calls/);
  await say(other);
  await expect(say(other)).rejects.toThrow(/budget of 3 calls/);
  expect([one, other, whole].map((models) => models.spent().calls)).toEqual([2, 1, 3]);
});
