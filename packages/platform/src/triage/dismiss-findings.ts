import { InvalidInputError, found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import type { DismissalKind } from "./finding-summary.ts";
import { parseReason } from "./parse-reason.ts";
import { withFindings, type Selection } from "./with-findings.ts";

/** Holds on every branch and pull request. One that is dismissed already keeps its first reason. */
export function dismissFindings(
  viewer: Viewer,
  input: Selection & { kind: Exclude<DismissalKind, "accepted">; reason: string },
): Promise<void> {
  return withFindings(viewer, input, async (tx, chosen) => {
    const reason = parseReason(input.reason);
    const fits = input.kind === "not_a_problem" || input.kind === "wont_fix" ? "room" : "fault";
    if ((await tx.finding.count({ where: { AND: [chosen, { kind: { not: fits } }] } })) > 0)
      throw new InvalidInputError("That kind of dismissal is for another kind of finding.");
    const user = found(await tx.user.findUnique({ where: { id: found(viewer.userId) } }));
    const findings = await tx.finding.updateManyAndReturn({
      select: { id: true },
      where: { ...chosen, dismissal: null },
      data: {
        dismissal: input.kind,
        dismissalReason: reason,
        dismissedBy: user.name,
        dismissedAt: new Date(),
      },
    });
    const how = `${input.kind.replaceAll("_", " ")}, “${reason}”`;
    return { findings, action: "finding.dismissed", how };
  });
}
