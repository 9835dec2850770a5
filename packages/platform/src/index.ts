// For pages and routes.
export { billingSettingsProblems, isBillingOn } from "@proctor/billing";
export { PAID_PLANS, PLANS, type Limits, type PlanName } from "@proctor/billing";
export { ForbiddenError, InvalidInputError, NotFoundError } from "./access/errors.ts";
export * from "./access/viewer.ts";
export { listDisagreements, type Disagreement } from "./answer-tests/disagreements.ts";
export * from "./answer-tests/get-tests.ts";
export { makeTests } from "./answer-tests/make-tests.ts";
export type { TriedTest } from "./answer-tests/read-tried-tests.ts";
export * from "./answers/answer-question.ts";
export * from "./app/create-app.ts";
export * from "./app/describe-app.ts";
export * from "./app/service-url.ts";
export * from "./audit/list-events.ts";
export * from "./badges/read-badge.ts";
export * from "./badges/replace-badge-token.ts";
export * from "./billing/open-stripe.ts";
export * from "./billing/receive-stripe-event.ts";
export * from "./conductor/get-conductor.ts";
export * from "./conductor/resume-conductor.ts";
export * from "./conductor/save-conductor.ts";
export type { ConductorSettings } from "./conductor/settings.ts";
export type * from "./findings/finding.ts";
export * from "./findings/list-run-findings.ts";
export type { FollowUpKind } from "./follow-ups/follow-up.ts";
export { acceptFinding, withdrawAcceptance } from "./gates/accept-finding.ts";
export * from "./gates/get-check.ts";
export * from "./gates/headline.ts";
export type { Weakening } from "./gates/find-weakening.ts";
export { isOpen, type JudgedFinding, type Judgement } from "./gates/judgement.ts";
export * from "./heals/get-heal.ts";
export type { HealOffer } from "./heals/heal-offer.ts";
export * from "./heals/start-heal.ts";
export type * from "./health/health.ts";
export * from "./health/service-health.ts";
export type { BranchChoice } from "./history/branches.ts";
export type { FileChange } from "./history/changed-files.ts";
export * from "./history/compare-runs.ts";
export type { FindingDifferences } from "./history/finding-differences.ts";
export * from "./history/get-run-context.ts";
export type { Paged } from "./history/paging.ts";
export * from "./installations/open-installation.ts";
export * from "./limits/count-request.ts";
export * from "./local/local-viewer.ts";
export * from "./models/get-models.ts";
export * from "./models/remove-model-key.ts";
export * from "./models/save-model-policy.ts";
export * from "./models/set-model-key.ts";
export * from "./organizations/delete-organization.ts";
export * from "./organizations/export-organization.ts";
export { serviceLog } from "./operations/log.ts";
export { observeStep } from "./operations/metrics.ts";
export * from "./operations/start-operations.ts";
export * from "./organizations/get-organization.ts";
export * from "./organizations/list-organizations.ts";
export type { Organization } from "./organizations/organization.ts";
export * from "./people/sign-in.ts";
export * from "./people/signed-in-user.ts";
export * from "./previews/read-previews.ts";
export * from "./proposals/get-patch.ts";
export type { ProposalView } from "./proposals/read-proposal.ts";
export * from "./proposals/retry-proposal.ts";
export * from "./questions/get-questions.ts";
export { searchQuestions } from "./questions/search-questions.ts";
export * from "./registries/list-registries.ts";
export * from "./registries/remove-registry.ts";
export * from "./registries/set-registry.ts";
export * from "./repairs/get-repair.ts";
export * from "./repairs/propose-repair.ts";
export { resumeRepair } from "./repairs/resume-repair.ts";
export * from "./repairs/start-repair.ts";
export * from "./reports/get-run-file.ts";
export * from "./reports/get-run-overview.ts";
export * from "./reports/get-run-report.ts";
export type * from "./reports/report-views.ts";
export * from "./repositories/add-repository.ts";
export * from "./repositories/describe-repository.ts";
export * from "./repositories/find-repositories.ts";
export * from "./repositories/get-repository.ts";
export * from "./repositories/list-repositories.ts";
export * from "./repositories/remove-repository.ts";
export type {
  Repository,
  RepositoryDescription,
  RepositorySummary,
  RepositoryWithRuns,
} from "./repositories/repository.ts";
export * from "./room-findings/get-room-finding.ts";
export * from "./room-findings/regroup.ts";
export * from "./room-fixes/get-fix.ts";
export * from "./room-fixes/start-fix.ts";
export * from "./room-issues/approve-issue.ts";
export type { IssueView } from "./room-issues/issue-view.ts";
export * from "./rooms/get-room-image.ts";
export * from "./rooms/get-room-run.ts";
export * from "./rooms/get-rooms.ts";
export * from "./rooms/start-rooms.ts";
export * from "./runs/approve-run.ts";
export * from "./runs/cancel-run.ts";
export * from "./runs/get-queue-place.ts";
export * from "./runs/get-run.ts";
export * from "./runs/repeat-run.ts";
export {
  isInSeries,
  runName,
  type CommitView,
  type Run,
  type RunStatus,
  type RunView,
} from "./runs/run.ts";
export * from "./runs/start-run.ts";
export * from "./sample/get-sample.ts";
export * from "./set-up/get-set-up.ts";
export * from "./set-up/propose-draft.ts";
export * from "./set-up/try-draft.ts";
export * from "./settings/get-settings.ts";
export * from "./settings/save-settings.ts";
export * from "./shares/create-share.ts";
export * from "./shares/list-shares.ts";
export * from "./shares/open-share.ts";
export * from "./shares/open-shared-file.ts";
export * from "./shares/revoke-share.ts";
export type { Share, SharedRun } from "./shares/share.ts";
export * from "./slack/get-slack.ts";
export * from "./slack/set-webhook.ts";
export type { TaskChange } from "./tasks/apply-change.ts";
export * from "./tasks/change-task.ts";
export * from "./tasks/get-draft.ts";
export * from "./tasks/get-task-file.ts";
export * from "./tasks/get-task.ts";
export * from "./tasks/import-criteria.ts";
export type { DraftResult } from "./tasks/keep-draft.ts";
export * from "./tasks/list-tasks.ts";
export type { TaskPlace } from "./tasks/load-task.ts";
export type { Obstacle } from "./tasks/obstacles.ts";
export * from "./tasks/propose-task.ts";
export * from "./tasks/start-draft.ts";
export type { TaskRun } from "./tasks/task-runs.ts";
export * from "./tokens/authenticate.ts";
export * from "./tokens/create-token.ts";
export * from "./tokens/list-tokens.ts";
export * from "./tokens/revoke-token.ts";
export { TOKEN_SCOPES, type Token, type TokenScope } from "./tokens/token.ts";
export type { CheckPoint, CheckTrend } from "./trends/check-trend.ts";
export * from "./trends/get-trends.ts";
export type { RoomTrend } from "./trends/room-trend.ts";
export type * from "./trends/trends.ts";
export * from "./triage/dismiss-findings.ts";
export type {
  Dismissal,
  DismissalKind,
  FindingKind,
  FindingSeverity,
  FindingSummary,
} from "./triage/finding-summary.ts";
export * from "./triage/get-finding.ts";
export * from "./triage/list-findings.ts";
export * from "./triage/restore-findings.ts";
export type { FindingState, StateFilter } from "./triage/search-findings.ts";
export * from "./triage/slice-findings.ts";
export type { FindingEvent } from "./triage/timeline.ts";
export * from "./uploads/upload-report.ts";
export type { UsageAlert } from "./usage/alerts.ts";
export * from "./usage/get-usage.ts";
export * from "./usage/give-place.ts";
export * from "./usage/set-cap.ts";
export type * from "./usage/usage.ts";
export * from "./variables/list-variables.ts";
export * from "./variables/remove-variable.ts";
export * from "./variables/set-variable.ts";
export * from "./webhooks/receive-webhook.ts";

// For workers.
export {
  consumeInstallations,
  consumeSteps,
  inTurn,
  removeHeartbeat,
  type StepJob,
} from "@proctor/queue";
export * from "./conductor/sweep-conductors.ts";
export type { CheckResult } from "./gates/check-result.ts";
export * from "./gates/fund-check.ts";
export { saveCheckSoFar } from "./gates/store-check.ts";
export * from "./health/close-connections.ts";
export * from "./health/publish-heartbeat.ts";
export * from "./installations/serve-installation.ts";
export * from "./installations/sweep-installations.ts";
export * from "./local/queue-first-example.ts";
export { budgetsOf } from "./models/model-policy.ts";
export { readRunModels, type RunModels } from "./models/read-run-models.ts";
export * from "./operations/parse-settings.ts";
export { isProduction } from "./operations/production.ts";
export { readRegistries, type PrivateRegistry } from "./registries/read-registries.ts";
export { readRepairState, saveRepairState } from "./repairs/repair-state.ts";
export { readFixSubject, type FixInput } from "./room-fixes/fix-input.ts";
export type { RoomsInput } from "./rooms/accept-room-run.ts";
export * from "./rooms/begin-rooms.ts";
export * from "./rooms/record-room-call.ts";
export { saveRooms } from "./rooms/store-rooms.ts";
export { recordDraftCall } from "./tasks/draft-calls.ts";
export * from "./slack/send-messages.ts";
export * from "./steps/abandon-step.ts";
export { LEASE_SECONDS, StaleAttemptError, type Attempt } from "./steps/attempt.ts";
export * from "./steps/checkout-token.ts";
export * from "./steps/claim-step.ts";
export * from "./steps/finish-step.ts";
export * from "./steps/record-commit.ts";
export * from "./steps/record-progress.ts";
export * from "./steps/release-step.ts";
export * from "./steps/renew-lease.ts";
export * from "./steps/split-step.ts";
export * from "./steps/step-inputs.ts";
export type { StepNotes } from "./steps/step-notes.ts";
export * from "./steps/sweep-steps.ts";
export { retryFetch } from "./steps/wait-for-github.ts";
