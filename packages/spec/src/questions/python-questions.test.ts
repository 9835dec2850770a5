import { type Question, outcomeText, parseConfig, questionSetSchema } from "@proctor/core";
import { sampleProject } from "@proctor/score/testing";
import { expect, test } from "vitest";
import { writeTests } from "../examples/write-tests.ts";
import { findQuestions } from "./find-questions.ts";

const SHOP = `
  import random
  import time
  import warnings

  LIMIT = 100

  def apply_discount(price, spent):
      return price - 10 if spent >= LIMIT else price

  def _tidy(code):
      return code.strip()

  def lookup(code, known):
      return _tidy(code) in known

  def total(prices, rounded=False):
      if rounded:
          return round(sum(prices), -1)
      return sum(prices)

  def cheapest(prices):
      return min(prices) if len(prices) > 0 else None

  class Cart:
      def __init__(self):
          self.items = []

      def add(self, name, count=1):
          self.items.append((name, count * 2))

  async def fetch(key):
      return key + 1

  def old(price):
      warnings.warn("Use total")
      return price

  class Refusal:
      def __init__(self, age):
          self.age = age

      def __bool__(self):
          return False

  def may_buy(age):
      return True if age >= 18 else Refusal(age)

  def stamp(label):
      return time.time() + len(label)

  def roll(sides):
      return random.randrange(10**9) + sides
`;

const TESTS = `
  import asyncio
  import pytest
  import shop
  from shop import Cart, apply_discount

  @pytest.fixture
  def cart():
      return Cart()

  @pytest.mark.parametrize("spent, paid", [(20, 50), (500, 40)])
  def test_discount(spent, paid):
      assert apply_discount(50, spent) == paid

  def test_cart(cart):
      cart.add("tea")
      assert len(cart.items) == 1

  def test_others():
      assert shop.lookup("tea", ["tea"])
      assert shop.total([12, 4]) == 16
      assert shop.cheapest([3, 4]) == 3
      assert shop.old(1) == 1
      assert shop.may_buy(40) and not shop.may_buy(5)
      assert shop.stamp("a") and shop.roll(6)

  def test_fetch():
      async def main():
          assert await shop.fetch(5)
      asyncio.run(main())
`;

/** Each is a function, and what one of its missed faults puts in. */
const WANTED = [
  ["apply_discount", ">"],
  ["_tidy", ""],
  ["total", "False"],
  ["cheapest", ">="],
  ["Cart.add", "3"],
  ["fetch", "-"],
  ["old", "pass"],
  ["may_buy", ">"],
  ["stamp", "-"],
  ["roll", "-"],
] as const;

test("missed faults in Python get small and steady questions, whose tests catch them", async () => {
  const project = sampleProject({ "shop.py": SHOP, "test_shop.py": TESTS });
  const { signal } = new AbortController();
  const context = {
    root: project.root,
    config: parseConfig(""),
    workers: 1,
    onProgress() {},
    signal,
  };
  const missed = (await project.score()).files["shop.py"]!.mutants.filter(
    ({ status }) => status === "Survived",
  );
  const ids = new Map(
    WANTED.map(([name, replacement]) => [
      name,
      missed.find((it) => it.enclosing === name && it.replacement.trim() === replacement)!.id,
    ]),
  );

  const search = { missed: { "shop.py": [...ids.values()] }, budgetSeconds: 600 };
  const { questions, unasked, testedCalls } = questionSetSchema.parse(
    await findQuestions(search, context),
  );
  const about = (name: (typeof WANTED)[number][0]): Question =>
    questions.find(({ faults }) => faults.includes(ids.get(name)!))!;
  const read = ({ call, outcomes, current }: Question): string[] => [
    [...call.setup, call.expression].join("; "),
    ...[outcomes[current]!, ...outcomes.toSpliced(current, 1)].map((it) =>
      outcomeText(it, "python"),
    ),
  ];

  expect(read(about("apply_discount"))).toEqual([
    "apply_discount(50, 100)",
    "returns 40",
    "returns 50",
  ]);
  expect(read(about("_tidy"))[0]).toMatch(/^lookup\('(\s|\\n)*tea(\s|\\n)*', \['tea'\]\)$/);
  expect(read(about("total"))[0]).toMatch(/^total\(\[\d+\], rounded=True\)$/);
  expect(read(about("cheapest"))).toEqual(["cheapest([])", "returns None", "raises ValueError"]);
  expect(read(about("Cart.add"))).toEqual([
    "cart = Cart(); cart.add('tea'); cart.items",
    "returns [('tea', 2)]",
    "returns [('tea', 3)]",
  ]);
  expect(read(about("fetch"))).toEqual(["await fetch(5)", "returns 6", "returns 4"]);
  expect(read(about("old")).slice(1)).toEqual(["returns [UserWarning]", "returns []"]);
  expect(read(about("may_buy"))).toEqual(["bool(may_buy(18))", "returns True", "returns False"]);
  expect(unasked.map(({ fault }) => fault)).toEqual(
    (["stamp", "roll"] as const).map((name) => ids.get(name)),
  );
  expect(testedCalls["shop.py"]!.map(({ expression }) => expression)).toContain("old(1)");

  const examples = questions.map((it) => ({ ...it, outcome: it.outcomes[it.current]! }));
  const written = await writeTests({ examples }, context);
  expect(written.examples.map(({ verdict }) => verdict)).toEqual(
    questions.map(({ faults }) => ({ kind: "catches", caught: faults, missed: [] })),
  );
}, 300_000);
