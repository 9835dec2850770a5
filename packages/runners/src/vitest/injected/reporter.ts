/** A reporter for the ordinary command, in Vitest 1 to 5. */
import { RETRIED, framesOf, report } from "../../javascript/injected/result-lines.ts";
import type { RawError } from "../../results/result-line.ts";

/** As it arrives from a worker: values are already printed, and a function is `Function<name>`. */
interface SentError {
  name?: unknown;
  message?: unknown;
  constructor?: unknown;
  expected?: unknown;
  actual?: unknown;
  diff?: unknown;
  stack?: unknown;
  stacks?: { file: string; line: number }[];
}

interface Task {
  name: string;
  tasks?: Task[];
  result?: { state: string; errors?: SentError[]; retryCount?: number };
}

type FileTask = Task & { filepath: string };

function describe(error: SentError): RawError {
  const { name, message, constructor, expected, actual, stack, stacks } = error;
  const className = typeof constructor === "string" && /^Function<(.+)>$/.exec(constructor)?.[1];
  const isComparison = typeof expected === "string" && typeof actual === "string";
  // Some versions give an error that compared nothing these two values.
  const isEmpty = expected === "undefined" && actual === "undefined";
  return {
    name: className || (typeof name === "string" ? name : "Error"),
    message: typeof message === "string" ? message : "",
    ...(isComparison && !isEmpty && { expected, actual }),
    frames: stacks?.length
      ? stacks.map(({ file, line }) => ({ file, line })).reverse()
      : framesOf(stack),
  };
}

function reportTask({ tasks, result }: Task, file: string, titles: string[]): void {
  const [first] = result?.errors ?? [];
  if (tasks) {
    if (first) report({ type: "uncollected", file, error: describe(first) });
    for (const task of tasks) reportTask(task, file, [...titles, task.name]);
    return;
  }
  const test = { type: "test", file, name: titles.join(" > ") } as const;
  if (result?.state === "fail") report({ ...test, status: "failed", error: describe(first ?? {}) });
  else if (result?.state === "pass" && result.retryCount)
    report({ ...test, status: "passed", firstError: describe(first ?? { message: RETRIED }) });
  else report({ ...test, status: result?.state === "pass" ? "passed" : "skipped" });
}

export default class ResultReporter {
  readonly #reported = new Set<FileTask>();
  #hasEnded = false;

  onTestModuleEnd({ task }: { task: FileTask }): void {
    if (!this.#reported.has(task)) reportTask(task, task.filepath, []);
    this.#reported.add(task);
  }

  onTestRunEnd(modules: { task: FileTask }[], errors: SentError[]): void {
    this.onFinished(
      modules.map(({ task }) => task),
      errors,
    );
  }

  /** All that Vitest 1 and 2 call. Vitest 3 calls it as well as the others. */
  onFinished(files: FileTask[] = [], errors: SentError[] = []): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    for (const task of files) this.onTestModuleEnd({ task });
    for (const error of errors) report({ type: "stray", error: describe(error) });
    report({ type: "ended" });
  }
}
