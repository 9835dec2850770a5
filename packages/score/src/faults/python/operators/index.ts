import type { PythonOperator } from "../operator.ts";
import { arithmetic } from "./arithmetic.ts";
import { assignment } from "./assignment.ts";
import { boolean } from "./boolean.ts";
import { comparison } from "./comparison.ts";
import { logical } from "./logical.ts";

export const pythonOperators: readonly PythonOperator[] = [
  arithmetic,
  assignment,
  boolean,
  comparison,
  logical,
];
