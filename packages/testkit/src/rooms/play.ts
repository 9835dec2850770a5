import type { ModelRequest, ModelScript } from "../models/start-models.ts";

export type Call = [tool: string, input: unknown];

/** A model's side of a conversation: it yields each call, is given its result, and returns its reply. */
export type Part = (request: ModelRequest) => Generator<Call, string | void, string>;

export interface Cast {
  newcomer: Part;
  scene?: Part;
  liveCheck?: Part;
  judge: Part;
  coder?: Part;
}

/** Answers each request with the next move of the part that it is for. Rooms may run at once. */
export function play(cast: Cast): ModelScript {
  return (request) => {
    const moves = cast[partFor(request)]?.(request);
    let move = moves?.next();
    for (const result of request.results) move = moves?.next(result);
    return !move || move.done ? (move?.value ?? "Done.") : { calls: [move.value] };
  };
}

function partFor({ tools, prompt }: ModelRequest): keyof Cast {
  if (tools.includes("note_guess")) return "newcomer";
  if (tools.includes("report")) return "judge";
  if (tools.includes("edit_file")) return "coder";
  return prompt.includes("<live-check>") ? "liveCheck" : "scene";
}

/** What the operator's prompt holds under a tag. */
export function tagged({ prompt }: ModelRequest, tag: string): string {
  return prompt.split(`<${tag}>\n`)[1]?.split(`\n</${tag}>`)[0] ?? "";
}

/** The number of the first step in the operator's transcript that holds some text. */
export function stepWith(request: ModelRequest, text: string): number {
  const steps = tagged(request, "transcript").split(/^(?=Step \d+, by)/m);
  return steps.findIndex((step) => step.includes(text)) + 1;
}
