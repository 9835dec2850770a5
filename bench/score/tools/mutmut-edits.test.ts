import { expect, it } from "vitest";
import { applyEdit } from "../fault.ts";
import { editOfMutant, kindOfEdit } from "./mutmut-edits.ts";

const method = (name: string, value: string): string =>
  `    def ${name}(\n        self,\n    ):\n        unused = 0\n\n        return ${value}\n\n`;
const classes = (first: string, second: string): string =>
  `class Box:\n${method("size", first)}class Bag:\n${method("size", second)}`;

it.each([
  ["10 + 2", "11 + 2", "number"],
  ["10 + 2", "10 - 2", "operator"],
  ["10 + 2", "None", "value to None"],
  ["'big'", "'XXbigXX'", "string"],
  ["max(1, 2)", "max(2)", "removal"],
])("finds %s changed to %s in the right one of two like methods", (before, after, kind) => {
  const source = classes(before, before);
  const generated =
    method("xǁBagǁsize__mutmut_orig", before) +
    method("xǁBagǁsize__mutmut_10", "0") +
    method("xǁBagǁsize__mutmut_1", after);
  const edit = editOfMutant(source, generated, "shop.xǁBagǁsize__mutmut_1");
  expect(edit && applyEdit(source, edit)).toBe(classes(before, after));
  expect(edit && kindOfEdit(source, edit)).toBe(kind);
});
