import { evidenceFor, refineAnalysis } from "@proctor/check/agents";
import { type Analysis, RunFailure } from "@proctor/core";
import { describeFailure } from "../describe-failure.ts";
import { testAgent } from "../heal/test-agent.ts";
import type { CommandContext } from "../run-command.ts";
import { plain } from "../terminal-text.ts";

/** It throws at once where no model is set up. One that fails later leaves the analysis as it was. */
export function refiner(context: CommandContext): (analysis: Analysis) => Promise<Analysis> {
  const agent = testAgent(context);
  return (analysis) => {
    const evidence = evidenceFor(analysis, agent.redact);
    if (evidence) console.error(plain(`Sending this to ${agent.model}:\n\n${evidence}\n`));
    return refineAnalysis(analysis, agent).catch((error: unknown) => {
      if (!(error instanceof RunFailure)) throw error;
      console.error(`The analysis is not refined. ${describeFailure(error.failure)}`);
      return analysis;
    });
  };
}
