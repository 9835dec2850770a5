import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request as send, type IncomingMessage } from "node:http";
import { gunzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { addRepository, expectAccessible, open, waitForRunToEnd } from "./product/steps.ts";
import { test } from "./product/test.ts";
import { gitRepository } from "./projects/git-repository.ts";
import { MARKUP } from "./projects/shipping.ts";

const LOCAL = "/organizations/00000000-0000-4000-8000-000000000002";
const SECRET = "open\nsesame";

test("an admin keeps test variables, finds them in the audit log, and exports", async ({
  page,
}) => {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const field = (name: string) => page.getByRole("textbox", { name, exact: true });
  const alert = page.getByRole("main").getByRole("alert");
  const variables = page.getByRole("list", { name: "Test variables" });
  await addRepository(page, gitRepository("vault", { "notes.md": "" }));
  await waitForRunToEnd(page);
  await page.getByRole("link", { name: "vault", exact: true }).click();
  await page.getByRole("link", { name: "Settings", exact: true }).click();

  await test.step("a refused value stays in the form, and a stored one is never shown", async () => {
    await field("Name").fill("PATH");
    await field("Value").fill(SECRET);
    await button("Add variable").click();
    await expect(alert).toContainText("PATH is reserved");
    await expect(field("Value")).toHaveValue(SECRET);
    await field("Name").fill("API_KEY");
    await button("Add variable").click();
    await expect(variables).toContainText("API_KEY");
    await expect(field("Value")).toHaveValue("");
    expect(await (await page.request.get(page.url())).text()).not.toContain("sesame");
    await expectAccessible(page);

    await field("Name").fill("API_KEY");
    await field("Value").fill("x".repeat(1_000_000));
    await button("Replace value").click();
    await expect(page.getByRole("main")).toContainText("A request must be under 1 MB.");
    await button("Try again").click();
    await button("Remove API_KEY").click();
    await expect(variables).toHaveCount(0);
    await button("Remove").click();
    await button("Remove repository").click();
    await expect(page).toHaveURL("/");
  });

  await test.step("the log is searched and filtered", async () => {
    const events = page.getByRole("list", { name: "Events" }).getByRole("listitem");
    await open(page, `${LOCAL}/settings?search=vault`);
    await expect(events).toHaveCount(4);
    await expectAccessible(page);
    await page.getByRole("combobox", { name: "Action" }).selectOption("Variable added");
    await expect(events).toHaveText([/Variable added.*Local user.*vault: API_KEY/]);
  });

  await test.step("a wrong name deletes nothing", async () => {
    await button("Delete organization").click();
    await field("Type “Local” to confirm").fill(MARKUP);
    await button("Delete for good").click();
    await expect(alert).toContainText("Type “Local” to delete it.");
    await expectAccessible(page);
    await page.keyboard.press("Escape");
  });

  await test.step("the export downloads, ten times an hour", async () => {
    const started = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download all data" }).click();
    const download = await started;
    expect(download.suggestedFilename()).toBe("proctor-Local.jsonl.gz");
    const text = gunzipSync(readFileSync(await download.path())).toString();
    expect(text).toMatch(/"name":"Python example".*\{"type":"end"\}\n$/s);

    const again = () => page.request.get(`${LOCAL}/export.jsonl.gz`);
    for (let count = 2; count <= 10; count += 1) expect((await again()).status()).toBe(200);
    const refused = await again();
    expect(refused.status()).toBe(429);
    expect(await refused.text()).toMatch(/^Too many requests. Try again in \d+ minutes.$/);
  });
});

test("too large a body is refused, before it is sent where its length is declared", async ({
  baseURL,
}) => {
  async function statusOf(path: string, headers: Record<string, number>, body?: Buffer) {
    const request = send(`${baseURL}${path}`, { method: "POST", headers });
    request.flushHeaders();
    if (body) request.end(body);
    const [response] = (await once(request, "response")) as [IncomingMessage];
    request.on("error", () => {}).destroy();
    return response.statusCode;
  }
  const largest = {
    "/": 999_999,
    "/api/health": 999_999,
    "/api/github/webhook": 25 * 2 ** 20,
    "/api/stripe/webhook": 2 ** 20,
  };
  for (const [path, bytes] of Object.entries(largest)) {
    expect(await statusOf(path, { "Content-Length": bytes + 1 }), path).toBe(413);
    expect(await statusOf(path, {}, Buffer.alloc(bytes + 1)), path).toBe(413);
    expect(await statusOf(path, {}, Buffer.alloc(bytes)), path).not.toBe(413);
  }
});

test("pages, routes, redirects and errors all have the security headers", async ({ request }) => {
  const answers = {
    "/sign-in": 200,
    "/api/health": 200,
    "/": 200,
    "/setup": 307,
    "/api/local-sign-in": 303,
    "/no-such-page": 404,
    "/api/no-such-route": 404,
    "/api/too-large": 413,
  };
  for (const [path, status] of Object.entries(answers)) {
    const response = await request.get(path, { maxRedirects: 0 });
    expect(response.status(), path).toBe(status);
    expect(response.headers(), path).toMatchObject({
      "content-security-policy": expect.stringContaining("frame-ancestors 'none'"),
      "x-content-type-options": "nosniff",
      "x-frame-options": "DENY",
      "referrer-policy": "same-origin",
      "cross-origin-opener-policy": "same-origin",
    });
  }
});
