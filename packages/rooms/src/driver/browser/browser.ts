import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { type Answer, type Requests, cut } from "../protocol.ts";
import { act } from "./act.ts";
import { type OpenBrowser, openBrowser } from "./open-browser.ts";
import { type WebServer, startWebServer } from "./web-server.ts";

const QUIET_MS = 200;
const MOST_SETTLING_MS = 5000;

let running: { server: WebServer; browser: OpenBrowser } | undefined;

/** The first request starts the app, and a browser on its front page. */
export async function browser(request: Requests["browser"]): Promise<Answer<"browser">> {
  if (!running) {
    try {
      const [server, opened] = await Promise.all([
        startWebServer(request, request.port),
        openBrowser(),
      ]);
      if (server.trouble())
        return { output: server.trouble() ?? "", isError: true, isLost: true, isDown: true };
      running = { server, browser: opened };
      if (request.action !== "open")
        await act(await opened.page(), { ...request, action: "open", path: "/" });
    } catch (error) {
      const advice = "Install Chromium, or set PROCTOR_BROWSER to one.";
      const output = running
        ? reasonFor(error)
        : `No browser starts. ${advice}\n${reasonFor(error)}`;
      return { output, isError: true, isLost: true, isDown: true };
    }
  }
  running.browser.answerPrompts(request.text);
  const problem = await act(await running.browser.page(), request).then(() => undefined, reasonFor);
  const page = await look(running.browser);
  const lines = [problem ?? [], running.browser.takeNotices(), running.server.trouble() ?? []];
  return {
    output: cut(lines.flat().join("\n")),
    isError: problem !== undefined,
    page,
    isLost: false,
    isDown: running.server.trouble() !== undefined,
  };
}

/** Waits until no request is open and the page has stopped changing. */
async function look(opened: OpenBrowser): Promise<Answer<"browser">["page"]> {
  // It fails while one page gives way to the next.
  const read = async () => (await opened.page()).ariaSnapshot().catch(() => undefined);
  const deadline = performance.now() + MOST_SETTLING_MS;
  let [before, text]: (string | undefined)[] = [undefined, await read()];
  while (
    (text === undefined || text !== before || opened.isBusy()) &&
    performance.now() < deadline
  ) {
    await sleep(QUIET_MS);
    [before, text] = [text, await read()];
  }
  const page = await opened.page();
  const image = await page.screenshot({ type: "jpeg", quality: 70, timeout: 30_000 });
  return {
    path: page
      .url()
      .replace(/^http:\/\/localhost:\d+/, "")
      .slice(0, 2000),
    text: cut(text ?? ""),
    image: image.toString("base64"),
  };
}

function reasonFor(error: unknown): string {
  const message = stripVTControlCharacters(error instanceof Error ? error.message : String(error));
  return message.split("\n").slice(0, 12).join("\n").slice(0, 1500).trim();
}
