import { expect, type Page } from "@playwright/test";
import type { ModelsStandIn, Repository } from "@proctor/testkit";
import { query } from "../product/database.ts";
import type { Hosted } from "../product/hosted.ts";
import { inspect } from "../product/inspect.ts";
import { open, RUN } from "../product/steps.ts";
import { BOUNDARY_TEST } from "../projects/shipping.ts";

// Each is for a scored repository that has a model, and the shipping project in `shipping/`.

/** A module with no task yet, for the spec agent. */
export const PARCELS = {
  "README.md":
    "# Parcels\n\n`parcels.is_heavy` tells the depot which parcels need two people to lift: those of over 20 kg.\n",
  "parcels.py": 'def is_heavy(kilos):\n    """Over 20 kg."""\n    return kilos > 20\n',
};

export async function answerShipping(page: Page, hosted: Hosted, id: string): Promise<void> {
  const first = `repository_id = '${id}' AND kind = 'score' AND number = 1`;
  await open(page, `/runs/${query(hosted, `SELECT id FROM runs WHERE ${first}`)[0]}?tab=questions`);
  await page.getByRole("button", { name: "returns True" }).first().click();
  await inspect(page, "questions");
  await page
    .getByRole("button", { name: /^Open a pull request with/ })
    .first()
    .click();
  await expect(page.getByRole("link", { name: /^Pull request #/ })).toBeVisible(RUN);
}

export async function draftShipping(page: Page, models: ModelsStandIn, id: string): Promise<void> {
  const requirement = "A parcel of over 20 kg is heavy.";
  models.script(() => JSON.stringify({ requirements: [requirement] }));
  await open(page, `/repositories/${id}/task?path=shipping/parcels.py`);
  await page.getByRole("button", { name: "Draft from the docs" }).click();
  await expect(page.getByRole("heading", { name: /^Drafted/ })).toBeVisible(RUN);
  await expect.soft(page.getByRole("main")).toContainText(requirement);
}

export async function healShipping(
  page: Page,
  shop: Repository,
  models: ModelsStandIn,
): Promise<void> {
  models.script(() => "<<<<<<< SEARCH\nship_free(\n=======\nships_free(\n>>>>>>> REPLACE");
  const misspelt = String(BOUNDARY_TEST["test_boundary.py"]).replace("ships_free(", "ship_free(");
  await shop.commit({ files: { "shipping/test_more.py": misspelt }, branch: "more" });
  const { headSha } = await shop.openPullRequest({ head: "more", author: "owner" });
  const check = () => shop.checkRuns(headSha, "Proctor / check").at(-1);
  await expect.poll(() => check()?.conclusion, RUN).toBe("failure");
  await open(page, String(check()?.details_url));
  await page.getByRole("button", { name: "Heal" }).click();
  await expect(page.getByRole("region", { name: "Outcome" })).toContainText("Healed 1 test", RUN);
}
