import { describe, expect, test } from "vitest";
import { criteriaIn, taskWith } from "../fixtures/tasks.ts";
import { TaskEditor } from "./task-editor.ts";
import { itemsOf, sectionsOf } from "./task-lines.ts";
import { typedText } from "./typed-text.ts";

describe("a typed value", () => {
  test.each([
    ['"a\\tb"  # why', "a\tb"],
    ["'it''s'", "it's"],
    ['"C:\\dir\nname"', "C:\\dir name"],
    ['  "a\n  b"  ', "a b"],
    ["a  # why\n\n  b", "a b"],
    ["“say “hi” now”", "say “hi” now"],
    ["„Hallo“", "Hallo"],
    ["‘say ‘hi’ now’", "say ‘hi’ now"],
    ["‘it’s free’", "it’s free"],
    ["'it's free'", "it's free"],
    ["'zone('a') is 'b''", "zone('a') is 'b'"],
    ["“a” or “b”", "“a” or “b”"],
    ["‘a’ or ‘b’", "‘a’ or ‘b’"],
    ["say “a”", "say “a”"],
    ["say ‘a’", "say ‘a’"],
    ['f("a # b") is 1', 'f("a # b") is 1'],
    ["f('a \\' # b') is 1", "f('a \\' # b') is 1"],
    ["f(‘a # b’) is 1", "f(‘a # b’) is 1"],
    ["it's free  # isn't it", "it's free"],
    ["C# is fine", "C# is fine"],
    ["free #", "free"],
    ["free #? why", "free"],
    ["“free” # why", "free"],
  ])("%j means %j", (typed, text) => expect(typedText(typed.split("\n"))).toStrictEqual({ text }));

  test("is in doubt where one space stands before a comment", () => {
    expect(typedText(["a", "the # sign"])).toEqual({ text: "a the", doubtfulComment: "# sign" });
  });
});

describe("the lines of a task", () => {
  test("fall under the keys that stand furthest left", () => {
    const lines = [
      "%YAML 1.2",
      "---",
      " One Key: a",
      "   inner: b",
      " https://a.example",
      "",
      " # c",
      ' "two":',
      " ...a",
      "...",
    ];
    expect(sectionsOf(lines)).toEqual([
      { key: "one_key", first: 2, last: 4, rest: " a" },
      { key: "two", first: 7, last: 8, rest: "" },
    ]);
  });

  test.each([
    ["- a\n  b\n  # c\n- d", "1-2 4-4"],
    ["- a\n  - b", "1-1 2-2"],
    ["- a\n  -5 is b", "1-2"],
    ["- a\n-5 is b", "1-1 2-2"],
    ["- a\nb", "1-1"],
    ["- a\n#? note\n  b", "1-1"],
    ["- a\n#? note\n  -5\n    b", "1-1 3-4"],
    ["• a\n* b\n—\n*c", "1-1 2-2 3-3"],
    ['- |\n  "a"\n  - b\n\n- c', "1-3 5-5"],
    ["- &a  >-2  # why\n  - b", "1-2"],
    ["- |\n  a\n  #? note\n- b", "1-2 4-4"],
    ["- |\n  a\n  \n- b", "1-2 4-4"],
    ["- 'a\n  - b' \n  - c", "1-2 3-3"],
    ['- "a \\" b\n  - "c" d\n  - e"', "1-3"],
    ['- "a"\n  - b', "1-1 2-2"],
    ["- it's\n  - b", "1-1 2-2"],
    ["- 'a b\n  - c'", "1-2"],
    ["- |  \n  - b", "1-2"],
    ["- a |\n  - b", "1-1 2-2"],
    ["- | a\n  - b", "1-1 2-2"],
  ])("%j are the items %s", (list, spans) => {
    const lines = ["key:", ...list.split("\n")];
    const items = itemsOf(lines, { first: 0, last: lines.length - 1 });
    expect(items.map(({ first, last }) => `${first}-${last}`).join(" ")).toBe(spans);
  });

  test.each([
    ["- |-  # why\n  a\n  b", ["a\nb"]],
    ["- &same a is 1\n- *same  # again", ["a is 1", "a is 1"]],
    ["- a > b\n- > b\n- *a b", ["a > b", "> b", "*a b"]],
    ["- R&D is free\n- &", ["R&D is free", "&"]],
  ])("%j keep only what YAML alone can mean", (list, texts) =>
    expect(criteriaIn(taskWith(list))).toEqual(texts),
  );

  test("may start a list below a comment or an anchor", () => {
    for (const rest of ["  # ours", " &all", " &all  # ours"])
      expect(criteriaIn(taskWith("- a: b").replace("criteria:", `criteria:${rest}`))).toEqual([
        "a: b",
      ]);
  });
});

describe("the editor", () => {
  const edited = (text, edit) => {
    const editor = new TaskEditor(text);
    edit(editor);
    return editor.text();
  };
  const appended = (text, keys = ["key"], notes = []) =>
    edited(text, (editor) => editor.append(keys, [{ text: "new", notes }]));
  const CRITERIA = "acceptance_criteria";

  test.each([
    ["key:", "key:\n  - new"],
    ["key:\n- a\n\nnext: b\n", "key:\n- a\n- new\n\nnext: b\n"],
    ["key:\n  - a\n    - b\n", "key:\n  - a\n    - b\n    - new\n"],
    [
      "key:\n  - a\n\n  # ours\n\n# next\n  # more\nnext: b",
      "key:\n  - a\n\n  # ours\n  - new\n\n# next\n  # more\nnext: b",
    ],
    [
      "key:\n  - a\n  #? Question one\n  #? more\n",
      "key:\n  - a\n  - new\n  #? Question one\n  #? more\n",
    ],
    ["key:\n  - a\n  #?   10 = b\n", "key:\n  - a\n  - new\n  #?   10 = b\n"],
    ["key:\n  - a\n  #? See Question one\n", "key:\n  - a\n  #? See Question one\n  - new\n"],
    ["\ufeffkey:\r\n  - a\nnext: b\r", "\ufeffkey:\r\n  - a\n  - new\r\nnext: b\r"],
    ["one: a\ntwo: {b: c}\n\n", "one: a\ntwo: {b: c}\nkey:\n  - new\n\n"],
    ["key: NULL\n", "key:\n  - new\n"],
    ["key: nullable  # why\nnext: b", "key:\n  # why\n  - nullable\n  - new\nnext: b"],
    ["key:\n  [a, b]\n", "key:\n  - a\n  - b\n  - new\n"],
    ["key: |\n  a\n  - b\n", "key:\n  - |-\n    a\n    - b\n  - new\n"],
    ["key: a > b: c\n", 'key:\n  - "a > b: c"\n  - new\n'],
  ])("adds to %j", (text, result) => expect(appended(text)).toBe(result));

  test("makes a list within a key at its siblings' depth", () => {
    expect(appended("top:\n    one: a\nkey: b\n", ["top", "key"])).toBe(
      "top:\n    one: a\n    key:\n      - new\nkey: b\n",
    );
  });

  test("leaves a blank line before a criterion with notes, unless it is the first", () => {
    expect(appended(`${CRITERIA}:\n`, [CRITERIA], ["why", ""])).toBe(
      `${CRITERIA}:\n  #? why\n  #?\n  - new\n`,
    );
    expect(appended(`${CRITERIA}:\n  - a\n`, [CRITERIA], ["why"])).toBe(
      `${CRITERIA}:\n  - a\n\n  #? why\n  - new\n`,
    );
    expect(appended(`${CRITERIA}:\n  - a\n`, [CRITERIA])).toBe(`${CRITERIA}:\n  - a\n  - new\n`);
  });

  test.each(["top: {one: a}", "top: [\n  one: a]", "top:", "other: a", " {\n top:\n  one: a }"])(
    "cannot add within %j, and says what to do",
    (text) => {
      const failure = expect.objectContaining({
        kind: "bad-config",
        advice: expect.stringContaining("on a line of its own"),
      });
      expect(() => appended(text, ["top", "key"])).toThrow(expect.objectContaining({ failure }));
    },
  );

  test("changes nothing where there is nothing to add", () => {
    expect(edited("key: [a]", (editor) => editor.append(["key"], []))).toBe("key: [a]");
  });

  test("replaces several criteria at once, and keeps any words but a bare TODO", () => {
    const text = `${CRITERIA}:\n  - "todo"\n  - TODO ask\n    us\n  - kept\n  -\n  - ask TODO\n`;
    const items = [
      { line: 2, text: "a", notes: ["one", "two"] },
      { line: 3, text: "b", notes: ["why"] },
      { line: 6, text: "c", notes: [] },
      { line: 7, text: "d", notes: [] },
    ];
    expect(edited(text, (editor) => editor.replace(items))).toBe(
      `${CRITERIA}:\n  #? one\n  #? two\n  - a\n  #? In place of: TODO ask us\n  #? why\n  - b\n  - kept\n  - c\n  #? In place of: ask TODO\n  - d\n`,
    );
    expect(() => edited(text, (editor) => editor.replace([{ ...items[0], line: 1 }]))).toThrow(
      "in place",
    );
  });

  test("removes an item only where it is that text and no more", () => {
    const kept = 'key:\n  - "a"\n    b\n  - "a" # mine\n';
    expect(edited(`${kept}  - "a" \n`, (editor) => editor.remove("key", "a"))).toBe(kept);
    expect(edited(kept, (editor) => editor.remove("other", "a"))).toBe(kept);
  });
});
