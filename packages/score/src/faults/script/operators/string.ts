import { swap } from "../../describe-edit.ts";
import { scriptOperator } from "../operator.ts";

export const string = scriptOperator({
  name: "StringLiteral",
  types: ["Literal", "TemplateLiteral"],
  edits(node, text) {
    if (node.type === "Literal" && typeof node.value !== "string") return [];
    // A tag, such as `sql` or `css`, gives the text a meaning of its own.
    if (node.parent?.type === "TaggedTemplateExpression") return [];
    const mark = text.charAt(node.start);
    const isEmpty = node.end - node.start === 2;
    return [swap(text, node, node, isEmpty ? `${mark}changed${mark}` : mark + mark)];
  },
});
