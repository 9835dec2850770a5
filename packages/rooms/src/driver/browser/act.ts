import type { Locator, Page } from "playwright-core";
import { inTheRoom } from "../places.ts";
import { Refusal, type Requests } from "../protocol.ts";

type Request = Requests["browser"];

/** Elements are found as a person finds them, by role and name, so that a step can be replayed. */
export async function act(page: Page, request: Request): Promise<unknown> {
  const { action, port, path = "/", text = "" } = request;
  switch (action) {
    case "look":
      return undefined;
    case "open":
      return page.goto(ownAddress(path, port));
    case "back":
      return page.goBack();
    case "press":
      if (request.role || request.name) await (await find(page, request)).focus();
      return page.keyboard.press(text);
    case "click":
      return (await find(page, request)).click();
    case "fill":
      return (await find(page, request)).fill(text);
    case "select":
      return (await find(page, request)).selectOption(text);
    case "upload":
      return upload(page, await find(page, request), inTheRoom(text));
  }
}

/** By clicking, since the real input is often hidden behind a button. */
async function upload(page: Page, control: Locator, file: string): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), control.click()]);
  await chooser.setFiles(file);
}

/** The browser shares a sandbox with the app's files, so it opens nothing but the app. */
function ownAddress(path: string, port: number): string {
  const origin = `http://localhost:${port}`;
  const url = URL.parse(path.replace("//127.0.0.1:", "//localhost:"), origin);
  if (url?.origin === origin && url.protocol === "http:") return url.href;
  throw new Refusal("Only the app's own pages can be opened. Give a path, such as /help.");
}

async function find(page: Page, { role, name, nth }: Request): Promise<Locator> {
  const ariaRole = role?.toLowerCase() as Parameters<Page["getByRole"]>[0] | undefined;
  if (!ariaRole && !name) throw new Refusal("Give the element's role and name.");
  const candidates = [true, false].flatMap((exact) =>
    ariaRole
      ? page.getByRole(ariaRole, name ? { name, exact } : {})
      : [page.getByLabel(name ?? "", { exact }), page.getByText(name ?? "", { exact })],
  );
  const wanted = [role, name && `"${name}"`].filter(Boolean).join(" ");
  for (const found of candidates.map((each) => each.filter({ visible: true }))) {
    const count = await found.count();
    if (count > 1 && !nth)
      throw new Refusal(`The page has ${count} of ${wanted}. Choose one with nth.`);
    if (count >= (nth ?? 1)) return found.nth((nth ?? 1) - 1);
  }
  throw new Refusal(`The page has no ${wanted}.`);
}
