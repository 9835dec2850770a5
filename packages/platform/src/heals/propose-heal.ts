import { codeSpan, count, prose, testLabel, type HealReport } from "@proctor/core";
import type { Transaction } from "@proctor/db";
import { serviceUrl } from "../app/service-url.ts";
import { clip } from "../checks/wording/clip.ts";
import { propose } from "../proposals/propose.ts";
import type { RunWithRepository } from "../runs/with-run.ts";

const MOST_LISTED = 10;

/** Owes GitHub a pull request of a heal's patch. It quotes nothing that the model said. */
export async function proposeHeal(
  tx: Transaction,
  run: RunWithRepository,
  { groups, patch }: HealReport,
): Promise<void> {
  if (!patch) return;
  const healed = groups.flatMap(({ group, outcome }) => (outcome === "healed" ? group : []));
  const tests = healed.flatMap((group) => group.tests).length;
  const title = `Mend ${count(tests, "test")}`;
  const rest = groups.length - healed.length;
  const body = [
    "Each failed by its own fault. A model wrote this edit, and it passes every gate of Proctor's check.",
    ...healed.flatMap((group) => [
      prose(clip(group.summary, 400)),
      group.tests
        .slice(0, MOST_LISTED)
        .map((test) => `- ${codeSpan(clip(testLabel(test), 300))}`)
        .join("\n"),
    ]),
    ...(rest > 0 ? [`Tests still fail from ${count(rest, "other cause")}.`] : []),
    `People with write access can [see the evidence, the attempts and the cost](${serviceUrl()}/runs/${run.id}).`,
  ];
  const commits = [{ message: title, files: patch.files }];
  await propose(tx, run, { title, body: body.join("\n\n"), commits });
}
