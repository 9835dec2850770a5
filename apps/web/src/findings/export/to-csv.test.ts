import { expect, test } from "vitest";
import { toCsv } from "./to-csv.ts";

const cellOf = (description) =>
  /,"",(".*"),"","","",""\r\n$/s.exec(toCsv([{ path: "a", description }]).split('"a"')[1])[1];

test.each([
  ["=1+1", `"'=1+1"`],
  ["+1", `"'+1"`],
  ["-1", `"'-1"`],
  ["@SUM(A1)", `"'@SUM(A1)"`],
  ["  =1", `"'  =1"`],
  ["＝1", `"'＝1"`],
  ["\t=1", `"'\t'=1"`],
  ["a;=1\n-2", `"a;'=1\n'-2"`],
  ['a;"=1', `"a;'""=1"`],
  ['a - b, "c" = d', `"a - b, ""c"" = d"`],
])("%j is written as %j", (text, written) => {
  expect(cellOf(text)).toBe(written);
});
