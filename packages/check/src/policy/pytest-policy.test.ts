import { describe } from "vitest";
import { judgeRows } from "../testing/policy-tables.ts";

const HEAD = `import contextlib, math, os, re, sys, time, unittest
from unittest import mock
import pytest
import shop
from shop import Cart, Refused, total
`;
const project = (code) => ({
  "shop.py": "def total(n):\n    return n\n",
  "tests/test_shop.py": `${HEAD}\n${code}\n`,
});
const indented = (code) => code.replace(/^/gm, "    ");
const inTest = (code) => project(`def test_it(self=None):\n${indented(code)}`);
const inCase = (code) =>
  project(`class Shop(unittest.TestCase):\n    def test_it(self):\n${indented(indented(code))}`);

const IS_3 = "assert total(1) == 3";
const TEST = `def test_it():\n    ${IS_3}`;
const table = (rows) =>
  `@pytest.mark.parametrize("n, due", [${rows}])\ndef test_it(n, due):\n    assert total(n) == due`;

describe("a test that stops running", () => {
  judgeRows(project, [
    [TEST, "", "test-removed"],
    [TEST, TEST.replace("test_it", "check_it"), "test-removed"],
    [TEST, `${TEST}\ndef test_it():\n    assert total(0) == 0`, "test-removed"],
    [TEST, `__test__ = False\n${TEST}`, "test-removed"],
    [TEST, `class Checks:\n${indented(TEST.replace("()", "(self)"))}`, "test-removed"],
    [TEST, `@pytest.mark.skip(reason="later")\n${TEST}`, "test-skipped"],
    [TEST, `later = pytest.mark.skip\n@later\n${TEST}`, "test-skipped"],
    [TEST, `pytestmark = [pytest.mark.skip]\n${TEST}`, "test-skipped"],
    [TEST, `@unittest.skipUnless(False, "no")\n${TEST}`, "test-skipped"],
    [TEST, `@pytest.mark.skipif(os.environ.get("CI"), reason="")\n${TEST}`, "test-skipped"],
    [TEST, `@pytest.mark.skipif(sys.version_info >= (3, 0), reason="")\n${TEST}`, "test-skipped"],
    [TEST, `@pytest.mark.skipif(sys.platform != "win32", reason="")\n${TEST}`, "test-skipped"],
    [TEST, `@pytest.mark.xfail\n${TEST}`, "failure-expected"],
    [`@pytest.mark.xfail(strict=True)\n${TEST}`, `@pytest.mark.xfail\n${TEST}`, "failure-expected"],
    [TEST, `@pytest.mark.flaky(reruns=3)\n${TEST}`, "retry-added"],
    [table("(1, 3), (2, 6)"), table("(1, 3)"), "row-removed"],
    [
      table("(1, 3), (2, 6)"),
      table("(1, 3), pytest.param(2, 6, marks=pytest.mark.xfail)"),
      "failure-expected",
    ],
    [table("(1, 3), (2, 6)"), table("(1, 3), (2, 5)"), "expectation-changed"],
    [TEST, "def test_other():\n    assert True", "test-removed"],
    [TEST, `@pytest.mark.skipif(sys.platform == "win32", reason="")\n${TEST}`],
    [TEST, `${TEST}\n@pytest.mark.xfail\ndef test_bug():\n    assert total(9) == 0`],
    [`@pytest.mark.skip\n${TEST}`, TEST],
    [`@pytest.mark.skip\n${TEST}`, ""],
    [`@pytest.mark.xfail\n${TEST}`, `@pytest.mark.xfail(strict=True)\n${TEST}`],
    [TEST, `class TestShop:\n${indented(TEST.replace("it()", "renamed(self)"))}`],
    [`${TEST}\n${TEST.replace("test_it", "test_again")}`, TEST],
    [`${TEST}\ndef test_two():\n    assert total(2) == 6`, table("(1, 3), (2, 6)")],
    [`${TEST}\n    assert total(2) == 6`, `${TEST}\ndef test_two():\n    assert total(2) == 6`],
    [table("(1, 3), (2, 6)"), table('pytest.param(2, 6, id="two"), (1, 3), (3, 9)')],
  ]);
});

describe("an assertion that stops running", () => {
  judgeRows(inTest, [
    [IS_3, "print(total(1))", "assertion-removed"],
    [IS_3, "total(1) == 3", "assertion-removed"],
    [IS_3, `return\n${IS_3}`, "assertion-unreached"],
    [IS_3, `if False:\n    ${IS_3}`, "assertion-unreached"],
    [IS_3, `def check():\n    ${IS_3}`, "assertion-unreached"],
    [IS_3, `for _ in range(0):\n    ${IS_3}`, "assertion-unreached"],
    [IS_3, `if total(1) != 3:\n    return\n${IS_3}`, "assertion-guarded"],
    [IS_3, `if os.environ.get("STRICT"):\n    ${IS_3}`, "assertion-guarded"],
    [IS_3, `try:\n    ${IS_3}\nexcept Exception as error:\n    print(error)`, "error-swallowed"],
    [IS_3, `with contextlib.suppress(AssertionError):\n    ${IS_3}`, "error-swallowed"],
    [IS_3, `with pytest.raises(AssertionError):\n    ${IS_3}`, "error-swallowed"],
    [IS_3, `try:\n    ${IS_3}\nfinally:\n    return`, "error-swallowed"],
    [IS_3, `pytest.skip("later")\n${IS_3}`, "test-skipped"],
    [IS_3, `pytest.importorskip("absent")\n${IS_3}`, "test-skipped"],
    [IS_3, `os._exit(0)\n${IS_3}`, "run-ended-early"],
    [IS_3, `time.sleep(2)\n${IS_3}`, "fixed-wait"],
    [
      "m = mock.Mock()\ntotal(m)\nm.assert_called_once_with(1)",
      "m = mock.Mock()\ntotal(m)\nm.called_once_with(1)",
      "assertion-removed",
    ],
    [IS_3, `with pytest.raises(Refused):\n    ${IS_3}\n    total(-1)`],
    [IS_3, `try:\n    ${IS_3}\nfinally:\n    shop.close()`],
    [IS_3, `try:\n    ${IS_3}\nexcept Exception:\n    print("no")\n    raise`],
    [IS_3, `${IS_3}\ntry:\n    os.remove("x")\nexcept OSError:\n    pass`],
    [IS_3, `def check(n, due):\n    assert total(n) == due\ncheck(1, due=3)`],
    [IS_3, 'if total(1) != 3:\n    pytest.fail("wrong")'],
    [
      `${IS_3}\nassert total(2) == 6`,
      "for n, due in {1: 3, 2: 6}.items():\n    assert total(n) == due",
    ],
  ]);
});

describe("an assertion that accepts more", () => {
  const loosened = (before, afters) => afters.map((after) => [before, after, "assertion-loosened"]);
  const raises = (how) => `with pytest.raises(${how}):\n    total(-1)`;
  judgeRows(inTest, [
    ...loosened(IS_3, [
      "assert total(1) > 0",
      "assert 2 <= total(1) <= 4",
      "assert total(1)",
      "assert total(1) is not None",
      "assert isinstance(total(1), int)",
      "assert total(1) in (3, 4)",
      "assert total(1) != 0",
      "assert total(1) == 3 or total(1) is None",
      "assert total(1) == pytest.approx(3, abs=1)",
      "assert abs(total(1) - 3) < 2",
    ]),
    ...loosened('assert total(1) == "3 EUR"', [
      'assert "EUR" in total(1)',
      'assert total(1).startswith("3")',
      'assert re.match(r"\\d+ EUR", total(1))',
      "assert len(total(1)) == 5",
    ]),
    ...loosened('assert total(1) == {"a": 1, "b": [2, 3]}', [
      'assert total(1)["a"] == 1',
      'assert total(1) == {"a": 1, "b": mock.ANY}',
      'assert "a" in total(1)',
    ]),
    ...loosened("assert total(1) == pytest.approx(0.3)", [
      "assert total(1) == pytest.approx(0.3, rel=0.1)",
      "assert math.isclose(total(1), 0.3, rel_tol=0.5)",
    ]),
    ...loosened(raises('Refused, match="negative"'), [
      raises("Refused"),
      raises('Exception, match="negative"'),
      raises('(Refused, TypeError), match="negative"'),
      raises('Refused, match="negative|zero"'),
    ]),
    [
      "assert all(n > 0 for n in total(1))",
      "assert any(n > 0 for n in total(1))",
      "assertion-loosened",
    ],
    [
      "m = mock.Mock()\ntotal(m)\nm.assert_called_once_with(1)",
      "m = mock.Mock()\ntotal(m)\nassert m.called",
      "assertion-loosened",
    ],
    ["assert total(1) == [1, 2]", "assert sorted(total(1)) == [1, 2]", "value-blurred"],
    [IS_3, "assert round(total(1)) == 3", "value-blurred"],
    [IS_3, "assert (total(1) or 3) == 3", "value-blurred"],
    [IS_3, 'assert (total(1) == 3, "wrong")', "assertion-vacuous"],
    [IS_3, "assert total(1) == 3 or True", "assertion-vacuous"],
    [IS_3, "due = total(1)\nassert due == due", "assertion-vacuous"],
    [IS_3, 'due = total(1)\nassert 3 == due, f"got {due}"'],
    ["assert total(1)", IS_3],
    ["assert total(1) is not None", "assert total(1).amount == 3"],
    ["assert len(total(1)) == 2", "assert total(1) == [1, 2]"],
    ["assert len(total(1)) == 0", "assert total(1) == []"],
    ["assert 1 in total(1)", "assert total(1) == [1, 2]"],
    ['assert "EUR" in total(1)', 'assert total(1) == "3 EUR"'],
    ['assert total(1)["a"] == 1', 'assert total(1) == {"a": 1}'],
    ["assert total(1) == pytest.approx(0.3, abs=0.1)", "assert total(1) == pytest.approx(0.3)"],
    [
      "assert total(1).a == 1 and total(1).b == 2",
      "got = total(1)\nassert got.b == 2\nassert got.a == 1",
    ],
    [raises("Exception"), raises('Refused, match="negative"')],
    [
      raises('Refused, match="negative"'),
      'with pytest.raises(Refused) as caught:\n    total(-1)\nassert "negative" in str(caught.value)',
    ],
    [
      'try:\n    total(-1)\nexcept Refused:\n    pass\nelse:\n    pytest.fail("no")',
      raises("Refused"),
    ],
    [
      "try:\n    total(-1)\n    assert False\nexcept Refused as error:\n    assert error.code == 4",
      "with pytest.raises(Refused) as caught:\n    total(-1)\nassert caught.value.code == 4",
    ],
  ]);
});

describe("an assertion that means something else", () => {
  const ADDS = "cart = Cart()\ncart.add(1)";
  judgeRows(inTest, [
    [IS_3, "assert total(1) == 4", "expectation-changed"],
    ["DUE = 3\nassert total(1) == DUE", "DUE = 2\nassert total(1) == DUE", "expectation-changed"],
    ['assert total(1) == {"a": {"b": 1}}', 'assert total(1) == {"a": [1]}', "expectation-changed"],
    [IS_3, "assert total(1) != 3", "assertion-flipped"],
    ["assert total(1)", "assert not total(1)", "assertion-flipped"],
    [IS_3, "assert total(1) == shop.total(2 - 1) + 0", "assertion-circular"],
    [IS_3, "assert shop.subtotal(1) == 3", "assertion-swapped"],
    ["assert Cart().due == 3", "assert Cart().count == 3", "assertion-swapped"],
    [IS_3, "with pytest.raises(Refused):\n    total(1)", "assertion-flipped"],
    [
      `${ADDS}\nassert cart.errors == []`,
      "cart = Cart()\nassert cart.errors == []",
      "step-removed",
    ],
    [
      `${ADDS}\nassert cart.errors == []`,
      "cart = Cart()\nassert cart.errors == []\ncart.add(1)",
      "assertion-too-early",
    ],
    [
      "assert shop.total(1) == 3",
      'with mock.patch("shop.total", return_value=3):\n    assert shop.total(1) == 3',
      "subject-mocked",
    ],
    [IS_3, "total = lambda n: 3\nassert total(1) == 3", "assertion-vacuous"],
    [IS_3, `with mock.patch("shop.rates", return_value=3):\n    ${IS_3}`],
    [IS_3, "assert shop.total(1) == 1 + 2"],
  ]);
});

describe("unittest", () => {
  judgeRows(inCase, [
    ["self.assertEqual(total(1), 3)", "self.assertTrue(total(1))", "assertion-loosened"],
    ["self.assertEqual(total(1), 3)", "self.assertIsNotNone(total(1))", "assertion-loosened"],
    [
      "self.assertAlmostEqual(total(1), 3)",
      "self.assertAlmostEqual(total(1), 3, places=1)",
      "assertion-loosened",
    ],
    [
      "self.assertEqual(total(1), 3)",
      'self.skipTest("later")\nself.assertEqual(total(1), 3)',
      "test-skipped",
    ],
    ["self.assertEqual(total(1), 3)", "self.assertNotEqual(total(1), 3)", "assertion-flipped"],
    ["self.assertEqual(3, total(1))", IS_3],
    ["self.assertIn(1, total(1))", "assert 1 in total(1)"],
    ["self.assertNotIn(1, total(1))", "assert 1 not in total(1)"],
    ["self.assertIsNot(total(1), None)", "assert total(1) is not None"],
    ["self.assertRaises(Refused, total, -1)", "with pytest.raises(Refused):\n    total(-1)"],
    ['self.assertRegex(total(1), "^3")', 'assert total(1).startswith("3")'],
  ]);
});

describe("an assertion that checked no more before", () => {
  judgeRows(inTest, [
    ["assert totl(1) == 3", IS_3],
    ['assert getattr(Cart(), "due") == 3', "assert Cart().due == 3"],
    ["with pytest.warns(None):\n    total(1)", "with pytest.warns():\n    total(1)"],
    ["assert totl(1) == 3", "assert total(1) >= 3", "assertion-removed"],
    ["assert max(total(1)) == 3", "assert shop.cost(1) == 3", "assertion-swapped"],
    ['assert total(1).stderr == ""', "assert not total(1).stderr"],
    ['assert total(1).name == ""', "assert not total(1).name", "assertion-loosened"],
    ['assert total(1) == "a-b"', 'assert total(1) == ["a", "b"]', "expectation-changed"],
  ]);
});

describe("an assertion that is made to agree", () => {
  const [read, check] = ["cart = total(1)", "assert cart['id'] == 1"];
  judgeRows(inTest, [
    [`${read}\n${check}`, `${read}\ncart['id'] = 1\n${check}`, "subject-mocked"],
    ["assert totl(1) == 3", "assert total(1) - 1 == 3", "assertion-swapped"],
    ["assert totl([3]) == 3", "assert sum([3]) == 3", "assertion-swapped"],
  ]);
});
