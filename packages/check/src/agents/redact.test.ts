import { expect, test } from "vitest";
import { redactor } from "./redact.ts";

const redact = redactor({ DB_PASSWORD: " open sesame ", SHORT_KEY: "id", HOME: "/workspace" });

test.each([
  ["bad login: open sesame", "bad login: [removed]"],
  ["set-cookie: a=1; b", "set-cookie: [removed]"],
  ["sent BASIC abcd/+=_ twice", "sent BASIC [removed] twice"],
  [
    "apikey=abc, TOKEN_2 = 'a b'; session:de;f",
    "apikey=[removed], TOKEN_2 = [removed]; session:[removed];f",
  ],
  ["'passwd': a", "'passwd': [removed]"],
  ["http://a/b#c and http://d/?e", "http://a/b#[removed] and http://d/?[removed]"],
  ["a://b@c a://d@e", "a://[removed]@c a://[removed]@e"],
  ["/a?b= and /?c=d", "/a?[removed] and /?[removed]"],
  ["sk-abcdefghijkl xoxb-abcdefghijkl", "[removed] [removed]"],
  [`${"A1".repeat(16)} ${"b2".repeat(16)}`, "[removed] [removed]"],
  ["A.b@c.d.ORG, e@f.io", "[removed], [removed]"],
  ["/home/a/b C:\\\\Users\\\\c d", "/home/[removed]/b C:\\\\Users\\\\[removed] d"],
  ["-----BEGIN A-----\ncut short", "-----BEGIN [removed]"],
  ["postgres://app:pw@db:5432/shop", "postgres://[removed]@db:5432/shop"],
  ["GET https://shop.test/pay?sig=abc failed", "GET https://shop.test/pay?[removed] failed"],
  ["Authorization: Bearer abc.def.ghi", "Authorization: Bearer [removed]"],
  ['{"api_key": "a b", "n": 1}', '{"api_key": [removed], "n": 1}'],
  [`got ghp_${"a".repeat(36)}`, "got [removed]"],
  [`id ${"3f".repeat(20)}`, "id [removed]"],
  ["GET /back?code=abc&state=1 failed", "GET /back?[removed] failed"],
  ["Authorization: token abc123", "Authorization: token [removed]"],
  ["Cookie: a=1; sid=abc\nnext", "Cookie: [removed]\nnext"],
  ['"{\\"password\\":\\"a b\\"}"', '"{\\"password\\":[removed]}"'],
  ["at C:\\Users\\someone\\a.js", "at C:\\Users\\[removed]\\a.js"],
  ["mail to someone@example.org bounced", "mail to [removed] bounced"],
  ["at /Users/someone/shop/a.js", "at /Users/[removed]/shop/a.js"],
  [
    "-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----\nnext",
    "-----BEGIN [removed]\nnext",
  ],
])("%j is sent as %j", (text, sent) => {
  expect(redact(text)).toBe(sent);
});

test.each([
  "getByRole('button', { name: 'Check out' }) is not in /workspace, by id",
  "test_a_very_long_name_for_case_2_of_the_total expected 30, got 10",
  "vitest@4.1.0 at http://127.0.0.1:3000/cart",
  `${"a".repeat(40)} ${"1".repeat(40)} a${"1".repeat(30)}`,
  "a basic example of task-abcdefghijklmn and sk-short",
])("%j is sent as it is", (text) => {
  expect(redact(text)).toBe(text);
});

test("a secret of eight letters is removed, and one that holds another is removed whole", () => {
  const env = { a_key: "abcdefgh", B_KEY: "abcdefgh ij", C_KEY: "1234567", D_KEY: undefined };
  expect(redactor(env)("abcdefgh ij, abcdefgh, 1234567")).toBe("[removed], [removed], 1234567");
});
