import type { Instrumentation } from "next";

// Next compiles this file for its edge runtime too, which cannot load the platform.

export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === "nodejs") {
    await (await import("./operations/start-web.ts")).startWeb();
  }
}

export const onRequestError: Instrumentation.onRequestError = async (error, request, context) => {
  if (process.env.NEXT_RUNTIME === "nodejs") {
    const { logRequestError } = await import("./operations/log-errors.ts");
    logRequestError(error, { path: request.path, route: context.routePath });
  }
};
