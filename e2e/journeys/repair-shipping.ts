import { expect, test, type Page } from "@playwright/test";
import type { ModelsStandIn, Repository } from "@proctor/testkit";
import { expectAccessible, RUN, storeModelKey } from "../product/steps.ts";
import { MARKUP } from "../projects/shipping.ts";

const CRITERION = "A basket worth exactly fifty still pays for postage";
const TESTS = `\`\`\`python
from shipping import ships_free

# criterion 1
def test_fifty_pays():
    assert ships_free(50) is False
\`\`\``;
const FIX = `${MARKUP}
<<<<<<< SEARCH
basket_total >= 50
=======
basket_total > 50
>>>>>>> REPLACE`;

/** Goes on from any page of a scored repository that has the shipping project in `shipping/`. */
export async function repairShipping(
  page: Page,
  repository: Repository,
  models: ModelsStandIn,
): Promise<void> {
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const follow = (name: string) => page.getByRole("link", { name, exact: true }).click();
  const region = (name: string) => page.getByRole("region", { name, exact: true });
  models.script(({ model }) => (model === "coder" ? FIX : TESTS));

  await test.step("a task says what a repair still lacks, and leads to where a key is stored", async () => {
    await follow("Tasks");
    await follow("shipping/shipping.py");
    await expect(region("Blind repair")).toContainText("The task has no criteria");
    await page.getByLabel("New requirements").fill("Shipping is free only above the threshold.");
    await press("Add requirements");
    await page.getByLabel("New criteria").fill(CRITERION);
    await press("Add criteria");
    await expect(region("Criteria").getByRole("listitem")).toContainText(CRITERION);
    await expectAccessible(page);

    await follow("Open Models");
    await storeModelKey(page, models);
    await page.getByLabel("Model for every role").fill("openai-compatible/writer");
    await page.getByLabel("Coder").fill("openai-compatible/coder");
    await page.getByLabel("Input").fill("100");
    await page.getByLabel("Output").fill("$100");
    await press("Save");
    await expect(page.getByText("Saved.")).toBeVisible();
    expect(await page.content()).not.toContain(models.key);
    await expectAccessible(page);
    await page.goBack();
  });

  await test.step("the repair's first screen says that it worked, and what it cost", async () => {
    await press("Start repair");
    await expect(region("Outcome")).toBeInViewport(RUN);
    await expect(region("Outcome").getByRole("heading")).toHaveText("Repaired");
    const figures = page.getByRole("list", { name: "Figures" });
    await expect(figures).toContainText(/Criteria tested 1 of 1.*Cost \$0\.\d*[1-9].*% → [\d.]+%/);
    await expect(region("The fix")).toContainText(/\+\s*return basket_total > 50/);
    await expect(region("Criteria")).toContainText(/test_fifty_pays.*Fails today.*Passes with/);
    await expectAccessible(page);
  });

  await test.step("the coder was sent no criterion, and what a model wrote stays text", async () => {
    const [writer, coder] = models.requests.map(({ body }) => body);
    expect(models.requests.map(({ model }) => model)).toEqual(["writer", "coder"]);
    expect(writer).toContain(CRITERION);
    expect(writer).not.toContain(">= 50");
    expect(coder).not.toMatch(/postage|fifty/);
    await follow("Who saw what");
    await expect(region("This run’s proof")).toContainText("No criterion reached the coder.");
    await expectAccessible(page);
    await follow("Attempts");
    await follow("The prompt and reply of attempt 1");
    await expect(region("Every prompt").locator("pre").last()).toContainText(MARKUP);
    await expectAccessible(page);
  });

  await test.step("one button opens a pull request of the tests, and then the fix", async () => {
    await press("Open a pull request");
    const link = await page.getByRole("link", { name: /^Pull request #/ }).innerText(RUN);
    const { body, headSha } = repository.pullRequest(Number(link.split("#")[1]));
    const changed = (commit: string) => repository.git("show", "--name-only", "--format=", commit);
    expect(changed(`${headSha}~`)).toMatch(/^shipping\/test_\w+\.py$/);
    expect(changed(headSha)).toBe("shipping/shipping.py");
    expect(body).toContain("criterion 1");
    expect(body).not.toMatch(/postage|fifty/);
  });
}
