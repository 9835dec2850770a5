import type { LaunchOptions } from "@playwright/test";
import { findBrowser } from "../../bin/launcher/set-up/browser.ts";

/** The machine's own Chromium, kept off the network. */
export function chromium(): LaunchOptions {
  const executablePath = process.env.PROCTOR_CHROMIUM || findBrowser();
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
