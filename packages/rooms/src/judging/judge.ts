import { type Allowance, takeTurns } from "../agents/take-turns.ts";
import type { Room } from "../building/open-room.ts";
import { Refusal } from "../driver/protocol.ts";
import type { Transcript } from "../running/transcript.ts";
import { evidenceTools } from "../tools/declared-tools.ts";
import { tool } from "../tools/tool.ts";
import { useTool } from "../tools/use-tool.ts";
import { JUDGE_INSTRUCTIONS, type JudgeContext, judgePrompt } from "./judge-brief.ts";
import { type Verdict, readReport, withEarlier } from "./read-report.ts";
import { SHOW_STEP, collectedFileTools, showStepTool } from "./record-tools.ts";
import { type ReportForm, reportForm } from "./report-form.ts";
import type { Facts } from "./verify-evidence.ts";

const REPORT = "report";

/** Has the operator judge a room. It gets one chance to mend a report whose evidence does not hold. */
export async function judge(
  { room, transcript, facts }: { room: Room; transcript: Transcript; facts: Facts },
  context: JudgeContext,
  allowance: Allowance,
): Promise<Verdict | { limit: string }> {
  const { record, images } = transcript;
  let verdict: Verdict | undefined;
  let first: ReportForm | undefined;
  let isFinal = false;
  const report = tool(REPORT, "Gives your judgement, and ends your work.", reportForm, (form) => {
    verdict = readReport(first ? withEarlier(form, first, facts) : form, record.musts, facts);
    isFinal = first !== undefined || verdict.flaws.length === 0;
    first = form;
    if (isFinal) return { output: "Taken." };
    throw new Refusal(["Mend these, and call report again in full:", ...verdict.flaws].join("\n"));
  });
  const tools = [
    ...collectedFileTools(facts),
    showStepTool(facts, images),
    ...evidenceTools(room),
    report,
  ];
  const ending = await takeTurns(
    {
      role: "operator",
      instructions: JUDGE_INSTRUCTIONS,
      prompt: judgePrompt(record, facts, context),
      tools,
      // These two hold the operator's own words, or nothing new, so they are no steps to cite.
      use: (call, said) =>
        [REPORT, SHOW_STEP].includes(call.name)
          ? useTool(tools, call)
          : transcript.take("judging", tools, call, said),
      ending: { isReached: () => isFinal, reminder: `Give your judgement by calling ${REPORT}.` },
    },
    allowance,
  );
  return verdict ?? { limit: "limit" in ending ? ending.limit : "" };
}
