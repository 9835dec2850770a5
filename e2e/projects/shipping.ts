import type { Files } from "./git-repository.ts";

export const MARKUP = "<img src=x onerror=alert(1)><b>bold</b> 🎉";

/** Words that only the source and the tests hold. */
export const SOURCE_WORDS = [
  "ships_free",
  "basket_total",
  "onerror",
  "test_a_big_basket",
  "giftwrap",
];

/** Its tests leave the boundary at 50 open, and never wrap a gift. It has CRLF, tabs and markup. */
export const SHIPPING: Files = {
  "requirements.txt": "pytest\n",
  "shipping.py": [
    "def ships_free(basket_total):",
    `\treturn basket_total >= 50  # ${MARKUP}`,
    "",
    "",
    "def with_giftwrap(basket_total, giftwrap):",
    "\treturn basket_total + giftwrap",
    "",
  ].join("\r\n"),
  "test_shipping.py": `from shipping import ships_free

def test_a_big_basket_ships_free():
    assert ships_free(80) is True

def test_a_small_basket_does_not():
    assert ships_free(20) is False
`,
};

export const BOUNDARY_TEST: Files = {
  "test_boundary.py": `from shipping import ships_free

def test_fifty_is_enough():
    assert ships_free(50) is True
`,
};
