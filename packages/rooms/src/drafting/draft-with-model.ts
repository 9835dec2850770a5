import { MalformedReply, type Models } from "@proctor/models";
import { z } from "zod";
import { cut } from "../driver/protocol.ts";
import { type Draft, draftFile } from "./draft.ts";

const INSTRUCTIONS = `From a product's README, write up to three scenarios that test whether a newcomer can get real work done with the docs alone.
A prompt is what a user would ask, in their own words. It states a goal, never a command, key or option, and it stands on its own. The newcomer has an empty folder and no network.
A must is one outcome that can be seen in files, in output or in the reply. No must may be repeated in the prompt.
Reply with JSON alone: {"scenarios": [{"title": "", "prompt": "", "musts": [""], "mustNots": [""]}]}`;

const texts = z.array(z.string()).max(10);
const replySchema = z.object({
  scenarios: z
    .array(
      z.object({
        title: z.string(),
        prompt: z.string(),
        musts: texts,
        mustNots: texts.default([]),
      }),
    )
    .min(1)
    .max(5),
});

export function draftWithModel(readme: string, models: Models): Promise<Draft[]> {
  return models.ask({
    role: "operator",
    instructions: INSTRUCTIONS,
    prompt: cut(readme, 40_000),
    parse: readDrafts,
  });
}

function readDrafts(reply: string): Draft[] {
  let drafts: Draft[];
  try {
    const json = reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1);
    drafts = replySchema.parse(JSON.parse(json)).scenarios;
  } catch {
    throw new MalformedReply("It is not JSON of the form asked for.");
  }
  const errors = drafts.flatMap((draft, at) => draftFile(draft, at + 1).errors);
  if (errors.length > 0) throw new MalformedReply(errors.join("\n"));
  return drafts;
}
