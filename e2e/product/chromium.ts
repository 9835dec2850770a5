import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** The machine's own Chromium, kept off the network. */
export function chromium(): LaunchOptions {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.PROCTOR_CHROMIUM || candidates.find(existsSync);
  if (!executablePath) {
    throw new Error("The browser tests need Chromium: put it on PATH, or set PROCTOR_CHROMIUM.");
  }
  return {
    executablePath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  };
}
