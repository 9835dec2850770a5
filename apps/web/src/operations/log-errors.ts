import { serviceLog } from "@proctor/platform";

const RUN_PATH = /^\/runs\/([\da-f-]{36})\b/;
const logged = new WeakSet<object>();

export function logRequestError(
  error: unknown,
  { path, route }: { path: string; route: string },
): void {
  if (error instanceof Error) logged.add(error);
  serviceLog().error({ err: error, route, runId: RUN_PATH.exec(path)?.[1] }, "A request failed");
}

/** Next and the libraries print whole errors, with whatever those hold. This sends them to the log. */
export function logConsole(target: Pick<Console, "error" | "warn">): void {
  for (const level of ["error", "warn"] as const) {
    target[level] = (...parts: unknown[]) => {
      const err = parts.find((part) => part instanceof Error);
      const reason = parts.filter((part) => typeof part === "string").join(" ") || undefined;
      // Next prints a request's error just before it says whose it was.
      setImmediate(() => {
        if (err && logged.has(err)) return;
        // Any visitor can make Next print a complaint, so only a real error counts as one.
        serviceLog()[err ? level : "warn"]({ err, reason }, "The web app reported a problem");
      });
    };
  }
}
