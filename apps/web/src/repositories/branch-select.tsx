import type { ReactNode } from "react";
import { FilterSelect } from "../controls/filter-select.tsx";

interface Props {
  /** The one on show, which an address may name though it is not among the rest. */
  branch: string | null;
  branches: string[];
  hrefOf: (branch: string) => string;
}

export function BranchSelect({ branch, branches, hrefOf }: Props): ReactNode {
  if (branch === null) return null;
  const options = [...new Set([...branches, branch])].map((name) => ({
    name,
    href: hrefOf(name),
    current: name === branch,
  }));
  return <FilterSelect label="Branch" options={options} />;
}
