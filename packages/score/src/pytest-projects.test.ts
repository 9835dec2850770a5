import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { sampleProject, testPython } from "./testing/sample-project.ts";
import { faultsOf, replayDisagreements, verdictsOf } from "./testing/verdicts.ts";

test("every verdict on a project with caches, constants and fixtures equals a real edit", async () => {
  const project = sampleProject({
    "rates.py": `
      from functools import lru_cache

      FREE_FROM = 50

      @lru_cache
      def rate(zone):
          return zone * 2

      def shipping(total, zone=1):
          return 0 if total >= FREE_FROM else rate(zone)
    `,
    "test_rates.py": `
      import pytest
      from rates import rate, shipping

      @pytest.fixture(scope="module")
      def small_order():
          return shipping(10)

      def test_fills_the_cache():
          rate(3)

      def test_reads_the_cache():
          assert rate(3) == 6

      def test_makes_the_fixture(small_order):
          pass

      def test_reads_the_fixture(small_order):
          assert small_order == 2
    `,
  });
  const report = await project.score();
  expect(verdictsOf(report)).toMatchObject({
    "return zone / 2": "caught",
    "def shipping(total, zone=2):": "caught",
    "return 0 if total > FREE_FROM else rate(zone)": "missed",
  });
  const pytest = [testPython(), "-m", "pytest", "-x"];
  expect(await replayDisagreements(project, faultsOf(report), pytest)).toEqual([]);
});

const DOUBLE = "def double(number):\n    return number * 2\n";

test("state that one test leaves for another counts, within a file and across files", async () => {
  const project = sampleProject({
    "sums.py": `${DOUBLE}\ndef half(number):\n    return number / 2\n\nkept = dict()\n`,
    "test_a.py": "def test_unrelated():\n    pass\n",
    "test_b.py": `
      from sums import double, kept

      def test_keeps():
          kept["double"] = double(4)
    `,
    "test_c.py": `
      from sums import half, kept

      def test_keeps():
          kept["half"] = half(4)

      def test_reads_its_own_file():
          assert kept["half"] == 2
    `,
    "test_d.py": `
      from sums import kept

      def test_reads_another_file():
          assert kept["double"] == 8
    `,
  });
  expect(verdictsOf(await project.score())).toMatchObject({
    "return number / 2": "caught",
    "return number * 2": "caught",
  });
});

test("a value made while tests load has the fault in it too", async () => {
  const project = sampleProject({
    "sums.py": DOUBLE,
    "test_sums.py": `
      import pytest
      from sums import double

      @pytest.mark.parametrize("number, doubled", [(n, double(n)) for n in (3, 5)])
      def test_agrees_with_itself(number, doubled):
          assert double(number) == doubled
    `,
  });
  expect(verdictsOf(await project.score())["return number / 2"]).toBe("missed");
});

test("a child process runs the fault, as its parent does", async () => {
  const project = sampleProject({
    "sums.py": `${DOUBLE}\ndef follow(number):\n    return number + 1\n`,
    "test_sums.py": `
      import subprocess, sys
      from sums import double

      def in_child(call):
          return subprocess.check_output([sys.executable, "-c", f"import sums; print(sums.{call})"], text=True).strip()

      def test_child_agrees_with_parent():
          assert in_child("double(3)") == str(double(3))

      def test_only_in_child():
          assert in_child("follow(3)") == "4"
    `,
  });
  expect(verdictsOf(await project.score())).toMatchObject({
    "return number / 2": "missed",
    "return number - 1": "caught",
  });
});

test("an endless loop is caught, and a test that only waits is not taken for one", async () => {
  const project = sampleProject({
    "steps.py": `
      import time

      def climb(height):
          step = 0
          while step < height:
              step += 1
          return step

      def rest(seconds):
          time.sleep(abs(seconds - 0.5))
    `,
    "test_steps.py": `
      from steps import climb, rest

      def test_climb():
          assert climb(3) == 3

      def test_rest():
          rest(0.5)
    `,
  });
  const statuses = faultsOf(await project.score()).map(({ edit, status }) => [edit, status]);
  expect(Object.fromEntries(statuses)).toMatchObject({
    "step -= 1": "Timeout",
    "time.sleep(abs(seconds + 0.5))": "Survived",
  });
});

test("a flaky test is named and decides nothing", async () => {
  const project = sampleProject({
    "sums.py": `${DOUBLE}\ndef follow(number):\n    return number + 1\n`,
    "test_sums.py": `
      import os, pathlib
      from sums import double, follow

      def test_steady():
          assert double(3) == 6

      def test_unsteady():
          assert follow(1) == 2
          count = pathlib.Path(os.environ["RUN_COUNT"])
          count.write_text(count.read_text() + ".")
          assert len(count.read_text()) % 2 == 0
    `,
  });
  vi.stubEnv("RUN_COUNT", join(sampleProject({ count: "" }).root, "count"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const report = await project.score();
  expect(report.proctor.flakyTests).toEqual(["test_sums.py > test_unsteady"]);
  expect(verdictsOf(report)).toMatchObject({
    "return number / 2": "caught",
    "return number - 1": "unexamined",
  });
});

test("a file that one fault leaves behind decides no other's verdict, with one worker or four", async () => {
  const project = sampleProject({
    "lock.py": `
      import os

      def locked(action, tries):
          open("held", "x").close()
          result = action(tries + 1)
          os.remove("held")
          return result

      def spare(number):
          return number * 2
    `,
    "test_lock.py": `
      from lock import locked, spare

      def test_locked():
          spare(1)
          assert locked(lambda tries: 1 / tries, 1) == 0.5
    `,
  });
  const verdicts = verdictsOf(await project.score());
  expect(verdicts).toMatchObject({
    "result = action(tries - 1)": "caught",
    "return number / 2": "missed",
  });
  expect(verdictsOf(await project.score({ workers: 4 }))).toEqual(verdicts);
});

test("a src layout with a coverage threshold, doctests and Windows line ends is scored", async () => {
  const project = sampleProject({
    "pyproject.toml": `
      [tool.pytest.ini_options]
      pythonpath = ["src"]
      addopts = "--cov=shop --cov-fail-under=100 --doctest-modules"
    `,
    "src/shop/__init__.py": "",
    "src/shop/tax.py": `\ufeffdef net(gross):\r\n\t"""\r\n\t>>> net(12)\r\n\t10\r\n\t"""\r\n\treturn (gross\r\n\t\t- 2)\r\n\r\ndef tax(net):\r\n\treturn net * 2\r\n`,
    "tests/test_tax.py": "from shop.tax import tax\n\ndef test_tax():\n    tax(1)\n",
  });
  expect(verdictsOf(await project.score())).toMatchObject({
    "+ 2)": "caught",
    "return net / 2": "missed",
  });
});

test("a library that must be imported after conftest.py has run does not upset a reload", async () => {
  const library = sampleProject({ "mode.py": 'import os\nNAME = os.environ.get("MODE")\n' });
  vi.stubEnv("PYTHONPATH", library.root);
  onTestFinished(() => void vi.unstubAllEnvs());
  const project = sampleProject({
    "limits.py": "STRICT = True\nLOUD = False\n",
    "conftest.py": 'import os\nos.environ["MODE"] = "test"\n',
    "test_limits.py": `
      import limits, mode

      def test_strict():
          assert mode.NAME == "test" and limits.STRICT
    `,
  });
  const report = await project.score();
  expect(verdictsOf(report)).toEqual({ "STRICT = False": "caught", "LOUD = True": "missed" });
  expect(report.proctor.flakyTests).toEqual([]);
});

test("work that grows many times over, but ends, is no endless loop", async () => {
  const project = sampleProject({
    "fib.py": `
      def fib(n, memo):
          if n in memo:
              return memo[n]
          memo[n] = n if n < 2 else fib(n - 1, memo) + fib(n - 2, memo)
          return memo[n]
    `,
    "test_fib.py": "from fib import fib\n\ndef test_fib():\n    assert fib(26, {}) == 121393\n",
  });
  expect(verdictsOf(await project.score())["if False:"]).toBe("missed");
});

test("a file that the baseline wrote hides no fault that fails to write it", async () => {
  const project = sampleProject({
    "export.py": 'def export(path, wanted):\n    if wanted:\n        path.write_text("a")\n',
    "test_export.py": `
      from pathlib import Path
      from export import export

      def test_export():
          export(Path("out.csv"), True)
          assert Path("out.csv").read_text() == "a"
    `,
  });
  expect(verdictsOf(await project.score())["if False:"]).toBe("caught");
});

test("every session that conftest.py starts is finished", async () => {
  const log = join(sampleProject({ log: "" }).root, "log");
  const note = (mark) =>
    `    with open(${JSON.stringify(log)}, "a") as log:\n        log.write("${mark}")\n`;
  await sampleProject({
    "limits.py": "STRICT = True\n",
    "conftest.py": `def pytest_sessionstart():\n${note("(")}\ndef pytest_sessionfinish():\n${note(")")}`,
    "test_limits.py": "import limits\n\ndef test_strict():\n    assert limits.STRICT\n",
  }).score();
  expect(readFileSync(log, "utf8")).toMatch(/^\((\(\))+\)$/);
});

test("a fault that needs a new process is judged without the coverage threshold", async () => {
  const project = sampleProject({
    "pytest.ini": "[pytest]\naddopts = --cov=stop --cov-fail-under=100\n",
    "stop.py": "import os\n\ndef stop(code):\n    if code != 0:\n        os._exit(1)\n",
    "test_stop.py": "from stop import stop\n\ndef test_stop():\n    stop(0)\n",
  });
  expect(verdictsOf(await project.score())["if code == 0:"]).toBe("caught");
});

test("a default counts wherever it is read: in a call, a signature or a decorator", async () => {
  const project = sampleProject({
    "pages.py": `
      import inspect

      def frozen(function):
          given = {name: p.default for name, p in inspect.signature(function).parameters.items()}
          return lambda: function(**given)

      def cut(text, start=1, *, size=3, unused=7):
          return text[start:][:size]

      def described(width=80):
          return None

      @frozen
      def margin(size=4):
          return size

      class Book:
          @staticmethod
          def title(upper=False):
              return "A" if upper else "a"
    `,
    "test_pages.py": `
      import inspect
      from pages import Book, cut, described, margin

      def test_call():
          assert cut("abcdef") == "bcd"
          assert Book.title() == "a"

      def test_signature():
          assert inspect.signature(described).parameters["width"].default == 80

      def test_decorated():
          assert margin() == 4
    `,
  });
  const report = await project.score();
  expect(verdictsOf(report)).toMatchObject({
    "def cut(text, start=2, *, size=3, unused=7):": "caught",
    "def cut(text, start=1, *, size=4, unused=7):": "caught",
    "def cut(text, start=1, *, size=3, unused=8):": "missed",
    "def described(width=81):": "caught",
    "def margin(size=5):": "caught",
    "def title(upper=True):": "caught",
  });
  const pytest = [testPython(), "-m", "pytest", "-x"];
  expect(await replayDisagreements(project, faultsOf(report), pytest)).toEqual([]);
});

test("a test that a fault keeps waiting still decides, when no quicker one does", async () => {
  const project = sampleProject({
    "gate.py": `
      def open_gate(gate):
          gate.set()

      def ring(bell):
          bell.set()
    `,
    "test_gate.py": `
      from threading import Event
      from gate import open_gate, ring

      def test_waits_then_fails():
          gate = Event()
          open_gate(gate)
          assert gate.wait(1.5)

      def test_waits_then_passes():
          bell = Event()
          ring(bell)
          bell.wait(1.5)
    `,
  });
  const report = await project.score();
  expect(faultsOf(report).map(({ status }) => status)).toEqual(["Killed", "Survived"]);
});

test("confirming overrules a missed verdict that the ordinary command does not give", async () => {
  const project = sampleProject({
    "sums.py": `${DOUBLE}\ndef follow(number):\n    return number + 1\n`,
    "test_sums.py": `
      from pathlib import Path
      from sums import double, follow

      def test_runs_both():
          double(1), follow(1)

      def test_reads_the_source():
          assert "number * 2" in Path("sums.py").read_text()
    `,
  });
  await project.score({ cache: true });
  expect(verdictsOf(await project.score({ cache: true, confirm: true }))).toMatchObject({
    "return number / 2": "caught",
    "return number - 1": "missed",
  });
});
