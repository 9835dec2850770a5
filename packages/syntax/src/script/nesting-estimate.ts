/** Well above the depth that is accepted, and well below what exhausts the native stack. */
const LIMIT = 2000;

const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\\.|[\w$]+|<\/[\w.]*>|\/>|\S/g;
const NESTING_WORD =
  /^(?:as|await|delete|do|else|extends|in|instanceof|keyof|new|satisfies|typeof|void|yield)$/;

const HEADS_A_STATEMENT = /^(?:for|if|while|with)$/;

/** Declarations end the count, so that the `<T>` of generics does not add up over a whole file. */
const TAG = /<\/|\/>|<[\w>]|\b(?:const|export|function|return)\b|;\s/g;

/**
 * oxc parses by recursion in native code, where running out of stack ends the whole process.
 * This estimates the depth beforehand, from the text alone.
 */
export function couldOverflowParser(text: string): boolean {
  return text.length > LIMIT && (codeIsDeep(text) || tagsAreDeep(text));
}

/** Counts open brackets, plus the operators of each unfinished expression. */
function codeIsDeep(text: string): boolean {
  const open: { depth: number; isHeader: boolean }[] = [];
  let depth = 0;
  let previous = "";
  let afterOperand = false;

  for (const token of text.match(TOKEN) ?? []) {
    if (token.startsWith("//") || token.startsWith("/*")) continue;
    const isOperand = /^[\w$"'\\\u0080-\uffff]/.test(token) && !NESTING_WORD.test(token);
    // Two operands in a row belong to different statements, even with no semicolon between.
    const startsAfresh =
      token === "," || (afterOperand && isOperand) || (previous === ";" && token !== "else");
    if (startsAfresh) depth = open.at(-1)?.depth ?? 0;

    afterOperand = isOperand;
    if ("([{".includes(token)) {
      open.push({ depth: ++depth, isHeader: HEADS_A_STATEMENT.test(previous) });
    } else if (")]}".includes(token)) {
      const closed = open.pop();
      depth = closed?.depth ?? 0;
      afterOperand = !closed?.isHeader;
    } else if (token === "/>" || token.startsWith("</")) {
      // What follows a closed JSX element is its sibling, and no deeper.
      depth = open.at(-1)?.depth ?? 0;
    } else if (!isOperand) depth += 1;
    if (depth > LIMIT) return true;
    previous = token;
  }
  return false;
}

function tagsAreDeep(text: string): boolean {
  let depth = 0;
  for (const mark of text.match(TAG) ?? []) {
    if (mark.includes("/")) depth = Math.max(0, depth - 1);
    else depth = mark.startsWith("<") ? depth + 1 : 0;
    if (depth > LIMIT) return true;
  }
  return false;
}
