export * from "./blobs.ts";
export { closeDatabase, type Transaction } from "./connection.ts";
export * from "./forget-plans.ts";
export { Prisma } from "./generated/client.ts";
export type {
  Answer as AnswerRow,
  ApiToken as ApiTokenRow,
  Branch as BranchRow,
  Check as CheckRow,
  Conductor as ConductorRow,
  Finding as FindingRow,
  Organization as OrganizationRow,
  Proposal as ProposalRow,
  Repository as RepositoryRow,
  Role,
  RoomIssue as RoomIssueRow,
  RoomRun as RoomRunRow,
  Run as RunRow,
  Share as ShareRow,
  Step as StepRow,
  UsageEntry as UsageEntryRow,
  User as UserRow,
  WebhookDelivery as WebhookDeliveryRow,
} from "./generated/client.ts";
export * from "./packing.ts";
export { storable, storableText } from "./storable.ts";
export * from "./tenancy/lookups.ts";
export * from "./tenancy/with-tenant.ts";
export * from "./with-lock.ts";
