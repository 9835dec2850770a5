import type { ScriptOperator } from "../operator.ts";
import { accumulation } from "./accumulation.ts";
import { arithmetic } from "./arithmetic.ts";
import { array } from "./array.ts";
import { arrowResult } from "./arrow-result.ts";
import { assignment } from "./assignment.ts";
import { bitwise } from "./bitwise.ts";
import { block } from "./block.ts";
import { boolean } from "./boolean.ts";
import { callStatement } from "./call-statement.ts";
import { comparison } from "./comparison.ts";
import { condition } from "./condition.ts";
import { functionBody } from "./function-body.ts";
import { logical } from "./logical.ts";
import { loopControl } from "./loop-control.ts";
import { methodDrop } from "./method-drop.ts";
import { methodSwap } from "./method-swap.ts";
import { negation } from "./negation.ts";
import { nullish } from "./nullish.ts";
import { number } from "./number.ts";
import { object } from "./object.ts";
import { optionalChain } from "./optional-chain.ts";
import { regex } from "./regex.ts";
import { regexConstructor } from "./regex-constructor.ts";
import { returnValue } from "./return-value.ts";
import { sign } from "./sign.ts";
import { string } from "./string.ts";
import { switchCase } from "./switch-case.ts";
import { throwStatement } from "./throw.ts";
import { update } from "./update.ts";

export const scriptOperators: readonly ScriptOperator[] = [
  accumulation,
  arithmetic,
  array,
  arrowResult,
  assignment,
  bitwise,
  block,
  boolean,
  callStatement,
  comparison,
  condition,
  functionBody,
  logical,
  loopControl,
  methodDrop,
  methodSwap,
  negation,
  nullish,
  number,
  object,
  optionalChain,
  regex,
  regexConstructor,
  returnValue,
  sign,
  string,
  switchCase,
  throwStatement,
  update,
];
