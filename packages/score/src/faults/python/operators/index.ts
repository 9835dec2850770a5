import type { PythonOperator } from "../operator.ts";
import { accumulation } from "./accumulation.ts";
import { argumentValue } from "./argument-value.ts";
import { arithmetic } from "./arithmetic.ts";
import { assignment } from "./assignment.ts";
import { bitwise } from "./bitwise.ts";
import { boolean } from "./boolean.ts";
import { callStatement } from "./call-statement.ts";
import { comparison } from "./comparison.ts";
import { condition } from "./condition.ts";
import { dictionary } from "./dictionary.ts";
import { emptyLoop } from "./empty-loop.ts";
import { functionDrop } from "./function-drop.ts";
import { keywordArgument } from "./keyword-argument.ts";
import { list } from "./list.ts";
import { logical } from "./logical.ts";
import { loopControl } from "./loop-control.ts";
import { matchCase } from "./match-case.ts";
import { methodDrop } from "./method-drop.ts";
import { methodSwap } from "./method-swap.ts";
import { negation } from "./negation.ts";
import { noneValue } from "./none-value.ts";
import { number } from "./number.ts";
import { raise } from "./raise.ts";
import { regex } from "./regex.ts";
import { returnValue } from "./return-value.ts";
import { sign } from "./sign.ts";
import { storedValue } from "./stored-value.ts";
import { string } from "./string.ts";

export const pythonOperators: readonly PythonOperator[] = [
  accumulation,
  argumentValue,
  arithmetic,
  assignment,
  bitwise,
  boolean,
  callStatement,
  comparison,
  condition,
  dictionary,
  emptyLoop,
  functionDrop,
  keywordArgument,
  list,
  logical,
  loopControl,
  matchCase,
  methodDrop,
  methodSwap,
  negation,
  noneValue,
  number,
  raise,
  regex,
  returnValue,
  sign,
  storedValue,
  string,
];
