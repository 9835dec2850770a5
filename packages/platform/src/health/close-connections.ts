import { closeDatabase } from "@proctor/db";
import { closeQueue } from "@proctor/queue";

/** Lets the process end. The next operation would connect again. */
export async function closeConnections(): Promise<void> {
  await Promise.all([closeDatabase(), closeQueue()]);
}
