import type { PythonNode } from "@proctor/syntax";
import type { Edit } from "../edit.ts";

export interface PythonOperator {
  /** The same name as the JS operator of the same kind. */
  name: string;
  /** Node types of tree-sitter-python's grammar. */
  types: readonly string[];
  edits(node: PythonNode, text: string): Edit[];
}
