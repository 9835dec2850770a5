import { startOperations } from "@proctor/platform";
import { logConsole } from "./log-errors.ts";

export async function startWeb(): Promise<void> {
  try {
    // Standard output holds Next's greeting, which `npm start` hides.
    const write = (line: string): boolean => process.stderr.write(line);
    const { settings } = await startOperations("web", { write });
    process.env.AUTH_URL = settings.url;
    logConsole(console);
  } catch (error) {
    console.error(`The web app cannot start. ${error instanceof Error ? error.message : ""}`);
    // After a throw Next would go on listening, and answer every request with 500.
    process.exit(1);
  }
}
