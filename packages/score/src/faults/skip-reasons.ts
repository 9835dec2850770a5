/** Reports group skipped faults by these phrases. */
export const skipReasons = {
  logging: "Logging",
  wording: "Message wording",
  noEffect: "Changes nothing",
  entryPoint: "Entry point check",
  disabled: "Disabled by a comment",
} as const;

const LOGIC_AND_ARITHMETIC = new Set([
  "ArithmeticOperator",
  "AssignmentOperator",
  "BooleanLiteral",
  "EqualityOperator",
  "LogicalOperator",
  "UpdateOperator",
]);

/** These are planted in code that only looks like noise, and skipped only where it surely is. */
export function isAlwaysPlanted(operator: string): boolean {
  return LOGIC_AND_ARITHMETIC.has(operator);
}

const LOGGER = /(?:^|[._])(?:log|logger|logging|LOG|LOGGER)$|[a-z]Logger$/;
const LEVEL =
  /^(?:trace|debug|verbose|info|log|success|notice|warn|warning|error|exception|critical|fatal)$/;

/** True for a dotted name such as `self._logger.info`, and false for `math.log` or `log.append`. */
export function isLoggerMethod(name: string): boolean {
  const dot = name.lastIndexOf(".");
  return dot > 0 && LEVEL.test(name.slice(dot + 1)) && LOGGER.test(name.slice(0, dot));
}

export const ERROR_CLASS = /(?:Error|Exception|Warning)$/;
