import { SetUpError } from "../../bootstrap/messages.mjs";
import { findProgram, isProgram } from "../../bootstrap/paths.mjs";
import type { Supervisor } from "../processes/supervisor.ts";
import { installSystemPackages } from "./system-packages.ts";

/** It costs less to install and to run than the whole browser. */
const HEADLESS = "chromium-headless-shell";
const NAMES = [
  HEADLESS,
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** Returns the path of a Chromium or Chrome, installing the system's package where it may. */
export async function installBrowser(supervisor: Supervisor): Promise<string> {
  const chosen = process.env.PROCTOR_CHROMIUM;
  if (chosen) {
    if (isProgram(chosen)) return chosen;
    throw new SetUpError(`PROCTOR_CHROMIUM is ${chosen}, which is not a program.`);
  }
  if (!findBrowser()) await installSystemPackages(supervisor, [HEADLESS, "fonts-liberation"]);
  const browser = findBrowser();
  if (browser) return browser;
  throw new SetUpError(
    "The browser tests need Chromium or Chrome: install one, or set PROCTOR_CHROMIUM to its path.",
  );
}

export function findBrowser(): string | undefined {
  return findProgram(NAMES) ?? [MAC_CHROME].find(isProgram);
}
