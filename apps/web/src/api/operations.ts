import { FINDING_OPERATIONS } from "./operations/findings.ts";
import { REPOSITORY_OPERATIONS } from "./operations/repositories.ts";
import { RUN_OPERATIONS } from "./operations/runs.ts";
import { SHARE_OPERATIONS } from "./operations/shares.ts";
import { TOKEN_OPERATIONS } from "./operations/token.ts";
import { TREND_OPERATIONS } from "./operations/trends.ts";

/** Version 1 only grows: `surface.test.ts` fails when something is taken away. */
export const OPERATIONS = [
  ...TOKEN_OPERATIONS,
  ...REPOSITORY_OPERATIONS,
  ...RUN_OPERATIONS,
  ...FINDING_OPERATIONS,
  ...TREND_OPERATIONS,
  ...SHARE_OPERATIONS,
];
