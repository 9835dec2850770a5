export interface Size {
  modules: number;
  /** How long each of a module's twelve tests waits, as for another service. */
  testSeconds: number;
}

export const SIX_MINUTES: Size = { modules: 30, testSeconds: 1 };

const PYPROJECT = `[tool.poetry]
name = "billing"
version = "1.0.0"
packages = [{ include = "billing" }]

[tool.poetry.dependencies]
python = "^3.10"

[tool.poetry.group.dev.dependencies]
pytest = "^8"

[build-system]
requires = ["poetry-core"]
build-backend = "poetry.core.masonry.api"
`;

const MONEY = `def percent(cents, rate):
    return cents * rate // 100
`;

const moduleOf = (index: number): string => `from billing.money import percent

FREE_FROM = ${5000 + index}


def fee(cents):
    if cents >= FREE_FROM:
        return 0
    return percent(cents, 3) + 30


def refund(cents, days):
    if days > 30:
        raise ValueError("too late")
    return cents - percent(cents, 10) if days > 14 else cents


def points(cents, is_member):
    earned = cents // 100
    return earned * 2 if is_member else earned
`;

const CASES = [
  ["fee(1000) == 60", "fee(2000) == 90", "fee(9000) == 0", "fee(0) == 30"],
  [
    "refund(1000, 1) == 1000",
    "refund(1000, 20) == 900",
    "refund(500, 14) == 500",
    "refund(0, 2) == 0",
  ],
  [
    "points(1000, True) == 20",
    "points(1000, False) == 10",
    "points(50, True) == 0",
    "points(250, False) == 2",
  ],
].flat();

const testsOf = (index: number): string =>
  [
    `from billing.region_${index} import fee, points, refund\n`,
    ...CASES.map(
      (check, at) => `def test_${check.split("(", 1)[0]}_${at}(gateway):\n    assert ${check}\n`,
    ),
  ].join("\n\n");

/** Each fails once in five runs. */
const FLAKY = `import random

from billing.region_0 import fee, refund


def test_fee_under_load(gateway):
    assert fee(100) == 33
    assert random.SystemRandom().random() > 0.2


def test_refund_under_load(gateway):
    assert refund(100, 2) == 100
    assert random.SystemRandom().random() > 0.2
`;

/** A Poetry service. Its conftest.py loads all of it, as an application's does. */
export function slowService({ modules, testSeconds }: Size): Record<string, string> {
  const indexes = Array.from({ length: modules }, (_, index) => index);
  const regions = indexes.flatMap((index): [string, string][] => [
    [`billing/region_${index}.py`, moduleOf(index)],
    [`tests/test_region_${index}.py`, testsOf(index)],
  ]);
  return {
    "pyproject.toml": PYPROJECT,
    "README.md": "# Billing\n",
    ".gitignore": ".venv\n__pycache__\n",
    "billing/__init__.py": indexes.map((index) => `from billing import region_${index}\n`).join(""),
    "billing/money.py": MONEY,
    "tests/conftest.py": `import time\n\nimport billing\nimport pytest\n\n\n@pytest.fixture\ndef gateway():\n    time.sleep(${testSeconds})\n`,
    "tests/test_under_load.py": FLAKY,
    ...Object.fromEntries(regions),
  };
}

/** Ten lines added or edited: a rule in one function, and a test of it. */
export function tenLineChange(index: number): Record<string, string> {
  const rule = `def points(cents, is_member, streak=0):
    if cents < 0:
        raise ValueError("negative")
    earned = cents // 100
    if streak >= 3:
        earned += streak * 5
`;
  const test = `\n\ndef test_points_streak(gateway):\n    earned = points(1000, False, streak=4)\n    assert earned == 30\n`;
  return {
    [`billing/region_${index}.py`]: moduleOf(index).replace(/def points.*\n.*\n/, rule),
    [`tests/test_region_${index}.py`]: testsOf(index) + test,
  };
}
