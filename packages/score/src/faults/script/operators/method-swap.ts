import { swap } from "../../describe-edit.ts";
import { opposites } from "../../operator-swaps.ts";
import { scriptOperator } from "../operator.ts";
import { calledMethod } from "../read-nodes.ts";

const OPPOSITES = opposites([
  ["startsWith", "endsWith"],
  ["some", "every"],
  ["min", "max"],
  ["floor", "ceil"],
  ["toLowerCase", "toUpperCase"],
  ["toLocaleLowerCase", "toLocaleUpperCase"],
  ["trimStart", "trimEnd"],
  ["padStart", "padEnd"],
  ["indexOf", "lastIndexOf"],
]);

export const methodSwap = scriptOperator({
  name: "MethodExpression",
  types: ["CallExpression"],
  edits(node, text) {
    const method = calledMethod(node)?.method;
    const opposite = method && OPPOSITES.get(method.name);
    return opposite ? [swap(text, node, method, opposite)] : [];
  },
});
