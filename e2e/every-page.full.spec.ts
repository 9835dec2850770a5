import { globSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test, type Page } from "@playwright/test";
import { startModels, startStripe } from "@proctor/testkit";
import {
  answerShipping,
  draftShipping,
  healShipping,
  PARCELS,
} from "./journeys/follow-shipping.ts";
import { repairShipping } from "./journeys/repair-shipping.ts";
import { query, untilIdle } from "./product/database.ts";
import { allRoutes } from "./product/entrances.ts";
import { addShop, createApp, newVisitor, signInAs, startHosted } from "./product/hosted.ts";
import { inspect } from "./product/inspect.ts";
import { seedRoomRun } from "./product/seed-rooms.ts";
import { open } from "./product/steps.ts";
import { scriptErrors } from "./product/test.ts";
import { BOUNDARY_TEST, SHIPPING } from "./projects/shipping.ts";

const inShipping = (files: object) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`shipping/${path}`, text]));

/** A visit of their own follows, as they need another visitor or another moment. */
const APART = ["/docs/[name]", "/installed", "/setup", "/setup/created", "/sign-in"];

/** Inspects the page at an address, and names its screenshots for that address. */
async function visit(page: Page, address: string, name = address, status = 200): Promise<void> {
  expect.soft((await page.goto(address))?.status(), name).toBe(status);
  await inspect(page, name);
}

test("every page, with real data, passes axe and fits a phone, in light and dark", async ({
  browser,
}) => {
  test.setTimeout(1_500_000);
  await using stripe = await startStripe();
  const models = await startModels(() => "");
  await using _closing = { [Symbol.asyncDispose]: () => models.close() };
  await using hosted = await startHosted({ ...stripe.env, PROCTOR_MODEL_HOSTS: models.url });
  const [page, operator, visitor] = [
    await newVisitor(browser, hosted),
    await newVisitor(browser, hosted),
    await newVisitor(browser, hosted),
  ];
  const errors = [page, operator, visitor].map(scriptErrors);
  const one = (sql: string): string => String(query(hosted, sql)[0]);

  await test.step("before there is an App", async () => {
    await visit(visitor, "/", "landing with no App");
    await visit(visitor, "/sign-in", "sign-in with no App");
    await visit(operator, hosted.operatorLink, "local home");
    await visit(operator, "/setup");
    await visit(operator, "/setup?step=review");
    await createApp(operator, hosted);
    await inspect(operator, "/setup/created");
  });

  const shop = await addShop(hosted, {
    private: false,
    files: inShipping({ ...SHIPPING, ...PARCELS }),
  });
  await open(page, "/sign-in");
  await inspect(page, "/sign-in");
  await signInAs(page, "owner");
  await inspect(page, "empty home");

  const ids =
    await test.step("a team scores, is stopped, answers, repairs and shares", async () => {
      const installation = await hosted.github.install("team", [shop]);
      await expect.poll(() => shop.checkRuns(shop.head())).not.toEqual([]);
      await untilIdle(hosted);
      const repository = one(`SELECT id FROM repositories WHERE github_id = ${shop.id}`);
      await open(page, `/installed?installation_id=${installation.id}`);
      await open(page, `/repositories/${repository}`);
      await repairShipping(page, shop, models);
      await answerShipping(page, hosted, repository);
      await draftShipping(page, models, repository);
      await healShipping(page, shop, models);
      await shop.commit({ files: inShipping(BOUNDARY_TEST) });
      await shop.commit({ files: { "shipping/test_boundary.py": null }, branch: "fewer" });
      const { headSha } = await shop.openPullRequest({ head: "fewer", author: "owner" });
      await expect.poll(() => shop.checkRuns(headSha)).not.toEqual([]);
      await untilIdle(hosted);

      const own = `WHERE repository_id = '${repository}'`;
      const run = one(
        `SELECT id FROM runs ${own} AND kind = 'score' AND origin = 'branch' ORDER BY number DESC`,
      );
      await open(page, `/runs/${run}`);
      await page.getByRole("button", { name: "Share", exact: true }).click();
      await expect(page.getByRole("textbox", { name: "Share link" })).toBeVisible();
      await inspect(page, "share dialog");
      seedRoomRun(hosted, repository);
      return {
        repository,
        run,
        organization: one("SELECT id FROM organizations WHERE name = 'team'"),
        token: one("SELECT token FROM shares"),
        runs: query(hosted, `SELECT DISTINCT ON (kind, origin) kind, origin, id FROM runs ${own}`),
        findings: query(hosted, `SELECT DISTINCT ON (kind) kind, id FROM findings ${own}`),
      };
    });

  await test.step("each route that has a page", async () => {
    const finding = one(
      `SELECT id FROM findings WHERE repository_id = '${ids.repository}' AND kind = 'fault'`,
    );
    for (const route of allRoutes("page").filter((each) => !APART.includes(each))) {
      const address = route
        .replace("/organizations/[id]", `/organizations/${ids.organization}`)
        .replace("/repositories/[id]", `/repositories/${ids.repository}`)
        .replace("/runs/[id]", `/runs/${ids.run}`)
        .replace("[findingId]", finding)
        .replace("[token]", ids.token)
        .replace(/\/task$/, "/task?path=shipping/shipping.py");
      await visit(page, address, route);
    }
  });

  await test.step("each kind of run and of finding, and the other tabs", async () => {
    const repository = `/repositories/${ids.repository}`;
    for (const [kind, origin, id] of ids.runs.map((row) => row.split("|")))
      await visit(page, `/runs/${id}`, `run ${kind} ${origin}`);
    for (const [kind, id] of ids.findings.map((row) => row.split("|")))
      await visit(page, `${repository}/findings/${id}`, `finding ${kind}`);
    for (const tab of ["questions", "skipped"])
      await visit(page, `/runs/${ids.run}?tab=${tab}`, `tab ${tab}`);
    await visit(page, `${repository}/runs?kind=check`, "checks");
    await visit(page, "/installed?setup_action=request", "/installed");
  });

  await test.step("what a visitor meets", async () => {
    await visit(visitor, "/", "landing");
    await visit(visitor, "/docs?search=flaky", "search");
    await visit(visitor, "/docs/absent", "no such page", 404);
    await visit(visitor, "/share/absent", "no such link", 404);
    await visit(visitor, "/absent", "not found", 404);
    for (const file of globSync(join(import.meta.dirname, "../docs/*.md")))
      await visit(visitor, `/docs/${basename(file, ".md")}`);
  });
  expect(errors.flat()).toEqual([]);
});
