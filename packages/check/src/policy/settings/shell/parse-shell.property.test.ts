import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseShell } from "./parse-shell.ts";
import { shellWords } from "./shell-tokens.ts";

const SETTINGS = { seed: 8, numRuns: 300 };
const commandsIn = (node) => (node.type === "command" ? [node] : node.parts.flatMap(commandsIn));
const namesIn = (script) =>
  commandsIn(parseShell(script)).flatMap(({ words }) => words[0]?.text ?? []);

const { script } = fc.letrec((tie) => ({
  script: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom("pytest -q", "tsc > log 2>&1", "echo 'a; b' \"c | d\""),
    fc
      .tuple(tie("script"), fc.constantFrom(" && ", " || ", " | ", "; ", "\n"), tie("script"))
      .map((parts) => parts.join("")),
    tie("script")
      .map(String)
      .map((inner) => `( ${inner} )`),
    tie("script")
      .map(String)
      .map((inner) => `{ ${inner}; }`),
    fc
      .tuple(tie("script").map(String), tie("script").map(String))
      .map(([a, b]) => `if ${a}; then ${b}; fi`),
  ),
}));

test("every command is found once and in order, however it is nested", async () => {
  await fc.assert(
    fc.property(script, (text) => {
      expect(namesIn(text)).toEqual(text.match(/pytest|tsc|echo/g));
    }),
    SETTINGS,
  );
});

test("quoted words come back as they were", async () => {
  await fc.assert(
    fc.property(fc.array(fc.string({ minLength: 1 })), (words) => {
      const quoted = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`);
      expect(shellWords(quoted.join(" \t"))).toEqual(words);
    }),
    SETTINGS,
  );
});

test("a broken script gives commands that lie within it", async () => {
  const pieces = "if then fi do done case esac for in ( ) { } ; ;; | && ' \" $( <<E \\ \n a".split(
    " ",
  );
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30 }), (some) => {
      const text = some.join(" ");
      const within = ({ words }) => words.every(({ start }) => start >= 0 && start < text.length);
      expect(commandsIn(parseShell(text)).every(within)).toBe(true);
    }),
    SETTINGS,
  );
});
