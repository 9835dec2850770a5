import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addAnalyzeCommand } from "./analyze/analyze-command.ts";
import { addCheckCommand } from "./check/check-command.ts";
import { addCiCommand } from "./ci/ci-command.ts";
import { addConvergeCommand } from "./converge/converge-command.ts";
import { addDemoCommand } from "./demo/demo-command.ts";
import { addExampleCommand } from "./demo/example-command.ts";
import { addDoctorCommand } from "./doctor/doctor-command.ts";
import { addFindingsCommand } from "./findings/findings-command.ts";
import { addHealCommand } from "./heal/heal-command.ts";
import { addHookCommand } from "./hook/hook-command.ts";
import { addJobCommand } from "./job/job-command.ts";
import { addLoginCommands } from "./login/login-command.ts";
import { addMcpCommand } from "./mcp/mcp-command.ts";
import { addTakeTestsCommand } from "./new-tests/take-tests-command.ts";
import { addWriteTestsCommand } from "./new-tests/write-tests-command.ts";
import { addQuestionsCommand } from "./questions/questions-command.ts";
import { addExplainCommand } from "./repair/explain-command.ts";
import { addRepairCommand } from "./repair/repair-command.ts";
import { addRoomsCommand } from "./rooms/rooms-command.ts";
import { addScoreCommand } from "./score/score-command.ts";
import { addSkillCommand } from "./skills/skill-command.ts";
import { addScaffoldCommand } from "./tasks/scaffold-command.ts";
import { addValidateCommand } from "./tasks/validate-command.ts";
import { addUploadCommand } from "./upload/upload-command.ts";

const READ_THE_TOKEN = ["login", "upload", "score"];

export const program = new Command("proctor")
  .description("Tells you whether your green tests mean anything.")
  .version(manifest.version)
  .showHelpAfterError("Add --help to see what it takes.")
  .addHelpText(
    "after",
    "\nExamples:\n  proctor demo     see what it does, with no key\n  proctor score    in your own project",
  )
  .hook("preAction", (_program, command) => {
    // A project's tests inherit this environment. `score` drops the token itself, once it has read it.
    if (!READ_THE_TOKEN.includes(command.name())) delete process.env.PROCTOR_TOKEN;
  })
  .exitOverride();

// Each loads its engine only when it runs, so that `score` starts quickly, and on Node 20.
addScoreCommand(program);
addCheckCommand(program);
addAnalyzeCommand(program);
addHealCommand(program);
addCiCommand(program);
addQuestionsCommand(program);
addScaffoldCommand(program);
addValidateCommand(program);
addWriteTestsCommand(program);
addRepairCommand(program);
addExplainCommand(program);
addTakeTestsCommand(program);
addConvergeCommand(program);
addRoomsCommand(program);
addFindingsCommand(program);
addMcpCommand(program);
addSkillCommand(program);
addHookCommand(program);
addDoctorCommand(program);
addDemoCommand(program);
addExampleCommand(program);
addLoginCommands(program);
addUploadCommand(program);
addJobCommand(program);
