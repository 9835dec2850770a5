import { execFileSync } from "node:child_process";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { compact, pythonPrograms } from "../fixtures/programs.ts";
import { edited, faultsIn } from "../fixtures/snippets.ts";

/** Runs `answer(item)` in Python for each item. */
function askPython(definition, items) {
  const script = `import json, sys\n${definition}\nprint(json.dumps([answer(item) for item in json.load(sys.stdin)]))`;
  const input = JSON.stringify(items);
  const python = process.env.TEST_PYTHON ?? "python3";
  return JSON.parse(execFileSync(python, ["-W", "ignore", "-c", script], { input }));
}

const COMPILES = `
def answer(text):
    try:
        return bool(compile(text, "a.py", "exec"))
    except SyntaxError:
        return False`;

async function validPrograms(count) {
  const programs = await fc.sample(pythonPrograms, { seed: 1, numRuns: count });
  const compiles = askPython(COMPILES, programs.map(compact));
  const valid = programs.filter((_, index) => compiles[index]);
  expect(valid.length).toBeGreaterThan(count / 2);
  return valid;
}

test("every fault compiles and is unlike the others", async () => {
  const texts = [];
  for (const program of await validPrograms(400)) {
    const faults = await faultsIn("a.py", compact(program));
    expect(new Set(faults.map(edited)).size).toBe(faults.length);
    expect(new Set(faults.map(({ id }) => id)).size).toBe(faults.length);
    texts.push(...faults.map(edited));
  }
  const compiles = askPython(COMPILES, texts);
  expect(texts.filter((_, index) => !compiles[index])).toEqual([]);
});

test("ids outlast new lines, spacing, comments, quote marks and line ends", async () => {
  const ids = async (text) => (await faultsIn("a.py", text)).map(({ id }) => id);
  for (const program of await validPrograms(200)) {
    const restyled = `import z\n${program.replaceAll("·", "  ")}`
      .replaceAll('"', "'")
      .replaceAll("\n", "  # a + b\r\n\r\n");
    expect(await ids(restyled), restyled).toEqual(await ids(compact(program)));
  }
});

const HARD_TO_TRACE = `
LIMITS = (
    1,
    2 + 3,
)

def never():
    return LIMITS[1] + 1

def numbers(
    start=4,
):
    if start > 9:
        print((yield 5))
        (start := 6)
    return start

def main():
    out = [LIMITS, type(numbers()).__name__]
    while True:
        if False:
            out.append(7)
        elif (
            len(out) > 1
        ):
            break
    match out:
        case []:
            out.append(8)
        case _:
            out.append(9)
    try:
        out[20]
    except (KeyError, IndexError)[
        1
    ]:
        out.append(10)
    except (ValueError,)[0]:
        out.append(11)
    return out
`;

const RESULT_AND_LINES = `
def answer(text):
    lines = []
    def trace(frame, event, _):
        if event == "line":
            lines.append(frame.f_lineno)
        return trace
    scope = {}
    sys.settrace(trace)
    try:
        exec(text, scope)
        return repr(scope["main"]()), lines
    finally:
        sys.settrace(None)`;

test("a fault whose lines never ran cannot change the result", async () => {
  const [[result, ran]] = askPython(RESULT_AND_LINES, [HARD_TO_TRACE]);
  const unreached = (await faultsIn("a.py", HARD_TO_TRACE)).filter(
    ({ site }) => !ran.some((line) => line >= site.firstLine && line <= site.lastLine),
  );
  expect(unreached.length).toBeGreaterThan(5);
  const results = askPython(RESULT_AND_LINES, unreached.map(edited));
  expect(results.map(([each]) => each)).toEqual(unreached.map(() => result));
});
