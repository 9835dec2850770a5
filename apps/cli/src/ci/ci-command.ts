import { gateName } from "@proctor/core";
import { type Command, Option } from "commander";
import { gateList } from "../check/check-command.ts";
import { runCommand } from "../run-command.ts";
import type { PublishFlags } from "./publish.ts";
import type { CiCheckFlags } from "./run-ci.ts";

const EXAMPLES = `
Examples:
  proctor ci check                 in a pull request's job; fails unless the check passes
  proctor ci analyze report.json   after a test run; failing tests do not fail it

It knows GitHub Actions, GitLab, Azure Pipelines and Jenkins. PROCTOR_CI_TOKEN lets it comment.
PROCTOR_SLACK_WEBHOOK and PROCTOR_TEAMS_WEBHOOK get a line of counts.`;

export function addCiCommand(program: Command): void {
  const ci = program
    .command("ci")
    .description("Check or analyze in a CI job, with a summary and one comment.")
    .addHelpText("afterAll", EXAMPLES);
  publishing(ci.command("check"))
    .description("Check the job's pull request, running its tests unasked.")
    .option("--base <ref>", "what the change is to join (default: the pull request's base)")
    .option("--gates <list>", "the gates to run, with commas between", gateList, gateName.options)
    .action((flags: CiCheckFlags) =>
      runCommand({ readsConfig: false }, async (context) =>
        (await import("./run-ci.ts")).runCiCheck(flags, context),
      ),
    );
  publishing(ci.command("analyze"))
    .description("Publish whose fault the job's failing tests are.")
    .argument("[report...]", "the runners' reports (default: run the tests)")
    .action((reports: string[], flags: PublishFlags) =>
      runCommand({ readsConfig: false }, async (context) =>
        (await import("./run-ci.ts")).runCiAnalyze(reports, flags, context),
      ),
    );
}

function publishing(command: Command): Command {
  const notify = new Option("--notify <when>", "when to send to Slack and Teams");
  return command
    .option("--output <folder>", "where the JSON, Markdown and HTML go", "proctor-report")
    .option("--no-comment", "write no comment")
    .option("--json", "print the report as one JSON object, and no annotations")
    .addOption(notify.choices(["on-failure", "always"]).default("on-failure"));
}
