/** A node of tree-sitter-python's grammar. Comments and line continuations are left out. */
export interface PythonNode {
  /** The rule's name, or the text itself for a keyword or punctuation. */
  type: string;
  /** False for keywords and punctuation. */
  named: boolean;
  /** The role it has in its parent, where the grammar names one. */
  field: string | undefined;
  start: number;
  end: number;
  parent: PythonNode | undefined;
  children: PythonNode[];
}

export function childByField(node: PythonNode, field: string): PythonNode | undefined {
  return node.children.find((child) => child.field === field);
}

export function namedChildren(node: PythonNode): PythonNode[] {
  return node.children.filter((child) => child.named);
}
