import { InvalidInputError } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { withPlan } from "../billing/with-plan.ts";
import { findRepository } from "./find-repository.ts";

const LARGEST_CAP = 1_000_000;
const WHOLE_NUMBER = /^(\d+|\d{1,3}([,\s]\d{3})+)$/;

/** `minutes` is as it was typed, and blank for no cap. A repository's own admin may not lift it. */
export function setCap(
  viewer: Viewer,
  organizationId: string,
  input: { repositoryId: string; minutes: string },
): Promise<void> {
  return withPlan(viewer, "admin", organizationId, async (tx, access) => {
    const repository = await findRepository(tx, access, input.repositoryId);
    const minutesCap = parseCap(input.minutes);
    if (minutesCap === repository.minutesCap) return;
    await tx.repository.updateMany({ where: { id: repository.id }, data: { minutesCap } });
    await (minutesCap === null
      ? recordInRepository(tx, viewer, repository, "cap.removed")
      : recordInRepository(tx, viewer, repository, "cap.set", `${minutesCap} minutes a month`));
  });
}

function parseCap(typed: string): number | null {
  const text = typed.trim();
  if (text === "") return null;
  const minutes = Number(text.replace(/\D/g, ""));
  if (!WHOLE_NUMBER.test(text) || minutes > LARGEST_CAP) {
    throw new InvalidInputError(
      `A cap is a whole number of minutes, up to ${LARGEST_CAP.toLocaleString("en")}. Leave it empty for none.`,
    );
  }
  return minutes;
}
