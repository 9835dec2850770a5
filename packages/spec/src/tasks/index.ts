export { type FoundTask, type TaskSelector, criteriaPaths, findTasks } from "./find-tasks.ts";
export { shellWord } from "./shell-word.ts";
export { moduleName } from "./interface/module-name.ts";
export { type ModuleInterface, briefFor, readModule } from "./interface/read-module.ts";
export { type LoadedTask, loadTasks, readTaskIn } from "./load-tasks.ts";
export * from "./scaffold/scaffold-tasks.ts";
export * from "./validate/validate-tasks.ts";
