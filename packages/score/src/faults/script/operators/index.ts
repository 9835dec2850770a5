import type { ScriptOperator } from "../operator.ts";
import { arithmetic } from "./arithmetic.ts";
import { assignment } from "./assignment.ts";
import { bitwise } from "./bitwise.ts";
import { boolean } from "./boolean.ts";
import { comparison } from "./comparison.ts";
import { logical } from "./logical.ts";
import { update } from "./update.ts";

export const scriptOperators: readonly ScriptOperator[] = [
  arithmetic,
  assignment,
  bitwise,
  boolean,
  comparison,
  logical,
  update,
];
