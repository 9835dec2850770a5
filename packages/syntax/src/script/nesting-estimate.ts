/** Well above the depth that is accepted, and well below what exhausts the native stack. */
const LIMIT = 2000;

const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\\.|[\w$]+|<\/|\/>|\S/g;
const NESTING_WORD =
  /^(?:as|await|delete|do|else|extends|in|instanceof|keyof|new|satisfies|typeof|void|yield)$/;

/**
 * oxc parses by recursion in native code, where running out of stack ends the whole process. This
 * estimates depth beforehand: open brackets, plus the operators of each unfinished expression.
 */
export function couldOverflowParser(text: string): boolean {
  if (text.length < LIMIT) return false;
  const outer: number[] = [];
  let depth = 0;
  let afterOperand = false;
  let afterStatement = false;

  for (const token of text.match(TOKEN) ?? []) {
    if (token.startsWith("//") || token.startsWith("/*")) continue;
    const isOperand = /^[\w$"'\\\u0080-\uffff]/.test(token) && !NESTING_WORD.test(token);
    // Two operands in a row belong to different statements, even with no semicolon between.
    const startsAfresh = token === "," || (afterOperand && isOperand);
    if (startsAfresh || (afterStatement && token !== "else")) depth = outer.at(-1) ?? 0;

    const closes = ")]}".includes(token);
    if ("([{".includes(token)) outer.push(++depth);
    else if (closes) depth = outer.pop() ?? 0;
    else if (token === "</" || token === "/>") depth = Math.max(outer.at(-1) ?? 0, depth - 8);
    else if (!isOperand) depth += 1;
    if (depth > LIMIT) return true;

    afterOperand = isOperand || closes;
    afterStatement = token === ";";
  }
  return false;
}
