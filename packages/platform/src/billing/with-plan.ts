import { isBillingOn } from "@proctor/billing";
import { NotFoundError } from "../access/errors.ts";
import { withMembership } from "../access/with-access.ts";

/** `withMembership`, for what exists only where there are plans. */
export const withPlan: typeof withMembership = (viewer, needed, organizationId, work) =>
  isBillingOn()
    ? withMembership(viewer, needed, organizationId, work)
    : Promise.reject(new NotFoundError());
