import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { type Page, type Request, chromium } from "playwright-core";
import { inTheRoom } from "../places.ts";

const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
/** What Debian's `chromium` starts, after reading settings that a sandbox does not have. */
const DEBIAN = "/usr/lib/chromium/chromium";
const MOST_NOTICES = 20;
const ACTION_MS = 5000;

export interface OpenBrowser {
  /** The newest tab that is still open. */
  page(): Promise<Page>;
  /** What has happened besides the page since this was last asked: dialogs, downloads and errors. */
  takeNotices(): string[];
  isBusy(): boolean;
  /** With no answer, a prompt gets its own suggestion. */
  answerPrompts(answer: string | undefined): void;
}

export async function openBrowser(): Promise<OpenBrowser> {
  const executablePath = findChromium();
  const browser = await chromium.launch(executablePath ? { executablePath } : {});
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
  });
  context.setDefaultTimeout(ACTION_MS);
  context.setDefaultNavigationTimeout(6 * ACTION_MS);

  let answer: string | undefined;
  const notices: string[] = [];
  const notice = (text: string): void => {
    if (notices.length < MOST_NOTICES) notices.push(text.slice(0, 500));
  };
  const pending = new Set<object>();
  const isEndless = (request: Request): boolean => request.resourceType() === "eventsource";
  context.on("request", (request) => isEndless(request) || pending.add(request));
  context.on("requestfinished", (request) => pending.delete(request));
  context.on("requestfailed", (request) => pending.delete(request));
  context.on("weberror", (error) => notice(`A script failed: ${error.error().message}`));
  context.on("response", (response) => {
    const { pathname } = new URL(response.url());
    if (response.status() >= 400 && pathname !== "/favicon.ico")
      notice(`${pathname} answered ${response.status()}.`);
  });
  context.on("dialog", (dialog) => {
    notice(`A dialog said "${dialog.message()}", and was accepted.`);
    dialog.accept(answer ?? dialog.defaultValue()).catch(() => {});
  });
  context.on("page", (page) =>
    page.on("download", (download) => {
      const path = join("Downloads", basename(download.suggestedFilename()));
      pending.add(download);
      void (async () => download.saveAs(inTheRoom(path)))()
        .then(
          () => notice(`Downloaded ${path}.`),
          () => notice(`The download of ${path} failed.`),
        )
        .finally(() => pending.delete(download));
    }),
  );
  return {
    page: async () => context.pages().at(-1) ?? context.newPage(),
    takeNotices: () => notices.splice(0),
    isBusy: () => pending.size > 0,
    answerPrompts: (next) => void (answer = next),
  };
}

/** With none of these, Playwright looks for its own. */
function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const [shell = [], ...others] = NAMES.map((name) => folders.map((folder) => join(folder, name)));
  const places = [process.env.PROCTOR_BROWSER ?? [], shell, DEBIAN, ...others].flat();
  return places.find((place) => existsSync(place));
}
