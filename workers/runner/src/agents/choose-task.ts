import { RunFailure, badUsage, languageOfName } from "@proctor/core";
import type { RepairInput } from "@proctor/platform";
import { type LoadedTask, loadTasks, readTaskIn } from "@proctor/spec";

/** The app's task with its interface read from the checkout, or else the committed one. */
export async function chooseTask(
  root: string,
  { path, text, fresh }: RepairInput,
): Promise<Pick<LoadedTask, "task" | "seedTests">> {
  // A sandbox's report gave the path. One named as a task file would be read, wherever it led.
  if (!languageOfName(path)) {
    const message = `${path} is not Python, TypeScript or JavaScript.`;
    throw new RunFailure({ kind: "no-source", message, advice: "Choose another module." });
  }
  const found =
    text === null ? await loadTasks(root, { path, fresh }) : [await readTaskIn(root, text)];
  // A folder's task is found too, and gives way to the module's own.
  const { task, seedTests = [] } =
    found.find((it) => it.task?.brief.path === path) ?? found[0] ?? {};
  if (!task) {
    const advice = "Correct them on the task's page.";
    throw badUsage("The task has errors.", advice);
  }
  const brief = { ...task.brief, isFresh: task.brief.isFresh || fresh };
  return { task: { ...task, brief }, seedTests };
}
