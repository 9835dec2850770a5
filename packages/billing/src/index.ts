export * from "./checkout.ts";
export { StripeFailure } from "./client.ts";
export * from "./customers.ts";
export * from "./plans.ts";
export * from "./portal.ts";
export * from "./read-event.ts";
export { billingSettingsProblems } from "./settings.ts";
export * from "./subscriptions.ts";
