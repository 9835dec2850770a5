export { testCommand } from "./command/test-command.ts";
export { switchboardFooter } from "./javascript/switchboard-footer.ts";
export { type CommandResult, runCommand } from "./processes/run-command.ts";
export { isSideFolder, isTestFolder, isWithin } from "./project-folders.ts";
export type * from "./protocol.ts";
export type * from "./runner.ts";
export { testRunners } from "./test-runners.ts";
