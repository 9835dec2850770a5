import { expect, test } from "vitest";
import { languageOf } from "../discovery/source-paths.ts";
import { findFaults } from "../faults/find-faults.ts";
import { CodeMap, closureOf, stampOf } from "./code-map.ts";

/** A digest of what the function `f` rests on, and one of what every test does. */
async function stampsOf(texts) {
  const files = new Map();
  for (const [path, text] of Object.entries(texts)) {
    const source = { path, text, language: languageOf(path) };
    files.set(path, { source, ...(await findFaults(source)) });
  }
  const code = await CodeMap.of({ tree: {}, files, projects: [{ sources: [...files.keys()] }] });
  const units = [...files.values()].flatMap(({ faults }) =>
    faults
      .filter(({ enclosing }) => enclosing === "f")
      .flatMap((fault) => code.unitOf(fault) ?? []),
  );
  return [stampOf(closureOf(units)), stampOf(closureOf(code.ambient))];
}

const PYTHON = {
  "a.py":
    '"""Doc."""\nfrom b import RATE as SHARE, Order\nOWN = 1\n\ndef f(n=1):\n    return Order(n * SHARE)\n\ndef g():\n    return OWN + 1\n',
  "b.py":
    "BASE = 2\nRATE = BASE + 1\nDEBUG = False\n\nclass Order:\n    size = 1\n    def total(self):\n        return 3 + 4\n",
};
const SCRIPT = {
  "a.ts":
    'import limits from "./limits";\nimport { RATE as SHARE } from "./b";\ninterface Row { id: string }\nexport const f = (n: number) => n * SHARE + limits.most;\nexport function g() {\n  return 1 + 2;\n}\n',
  "b.ts":
    "const { base: BASE } = { base: 2 };\nexport const RATE: number = BASE + 1;\nregister(5);\n",
  "limits.ts": "export default { most: 9 };\n",
};
const HOOKS = {
  "hooks.py":
    '@hook\ndef f(n):\n    return """a\n\nb""" * n\n\n@hook\ndef g(n):\n    return n + 1\n',
  "main.py": "import hooks\n",
};

test.each([
  ["its own body", PYTHON, "a.py", "n * SHARE", "n + SHARE", "f"],
  ["its default", PYTHON, "a.py", "n=1", "n=2", "f"],
  ["a constant behind a renamed import", PYTHON, "b.py", "BASE = 2", "BASE = 3", "f"],
  ["where an import leads", PYTHON, "a.py", "from b", "from c", "f"],
  ["a field of a class that it names", PYTHON, "b.py", "size = 1", "size = 2", "f"],
  ["a setting that no source names", PYTHON, "b.py", "False", "True", "all"],
  ["a method's body", PYTHON, "b.py", "3 + 4", "3 + 5", "none"],
  ["another function's constant", PYTHON, "a.py", "OWN = 1", "OWN = 2", "none"],
  [
    "a constant of the same name in a file that it does not import",
    { ...PYTHON, "d.py": "RATE = 7\n\ndef h():\n    return RATE + 1\n" },
    "d.py",
    "7",
    "8",
    "none",
  ],
  ["a docstring", PYTHON, "a.py", "Doc.", "More.", "none"],
  ["a comment", PYTHON, "a.py", "SHARE)", "SHARE)  # why", "none"],
  ["a new name in an import", PYTHON, "a.py", ", Order", ", Order, BASE", "none"],
  ["a destructured constant", SCRIPT, "b.ts", "base: 2", "base: 3", "f"],
  ["a default export", SCRIPT, "limits.ts", "9", "8", "f"],
  ["a call at the top", SCRIPT, "b.ts", "(5)", "(6)", "all"],
  ["a type", SCRIPT, "a.ts", "id: string", "id: number", "none"],
  ["another function", SCRIPT, "a.ts", "1 + 2", "1 + 3", "none"],
  [
    "a comment on a line of its own",
    PYTHON,
    "a.py",
    "    return O",
    "    # why\n    return O",
    "none",
  ],
  ["line ends", PYTHON, "a.py", /\n/g, "\r\n", "none"],
  ["a blank line in a string", HOOKS, "hooks.py", "a\n\nb", "a\nb", "f"],
  ["the order of hooks", HOOKS, "hooks.py", /^([^]*n\n)\n([^]*)$/, "$2\n$1", "f"],
  ["a later hook", HOOKS, "hooks.py", "g(n)", "h(n)", "none"],
  ["an import that is there for its hooks", HOOKS, "main.py", "hooks", "other", "all"],
  [
    "a constant that a package passes on",
    {
      ...PYTHON,
      "a.py": PYTHON["a.py"].replace("from b", "from shop"),
      "shop/__init__.py": "from b import BASE as RATE\n",
    },
    "shop/__init__.py",
    "from b",
    "from c",
    "f",
  ],
  [
    "another file's constant, where its own file has one of that name",
    {
      "a.py": "N = 1\ndef f():\n    return N + 1\n",
      "b.py": "N = 2\ndef g():\n    return N + 1\n",
    },
    "b.py",
    "2",
    "3",
    "none",
  ],
])("an edit of %s is seen by the right tests", async (_, texts, path, from, to, expected) => {
  const before = await stampsOf(texts);
  const after = await stampsOf({ ...texts, [path]: texts[path].replace(from, to) });
  const seenBy = ["f", "all"].filter((_name, index) => before[index] !== after[index]);
  expect(seenBy.join() || "none").toBe(expected);
});
