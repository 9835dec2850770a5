import { join } from "node:path";

export const PROCTOR_ROOT = join(import.meta.dirname, "../../../..");
export const TOOLCHAIN = join(PROCTOR_ROOT, ".tools", "env");
export const EXAMPLES = join(PROCTOR_ROOT, "examples");
export const CLI_DIST = join(PROCTOR_ROOT, "apps", "cli", "dist");
