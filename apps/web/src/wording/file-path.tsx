import type { ReactNode } from "react";

/** On one line. Where it does not fit, its folder gives way before its name. */
export function FilePath({ path }: { path: string }): ReactNode {
  const nameStart = path.lastIndexOf("/") + 1;
  return (
    <span className="flex min-w-0 text-[0.8125rem]">
      <span className="truncate text-muted">{path.slice(0, nameStart)}</span>
      <span className="max-w-4/5 shrink-0 truncate font-medium">{path.slice(nameStart)}</span>
    </span>
  );
}
