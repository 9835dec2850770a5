import { Folder, Globe, Package } from "lucide-react";
import type { ReactNode } from "react";
import { EXAMPLES } from "./examples.ts";

export function RepositorySource({ source }: { source: string }): ReactNode {
  const example = EXAMPLES.find((candidate) => candidate.source === source);
  const PlaceIcon = source.startsWith("/") ? Folder : Globe;
  const Icon = example ? Package : PlaceIcon;
  return (
    <span className="flex min-w-0 items-center gap-1.5" title={source}>
      <Icon className="size-3.5" />
      <span className="truncate">
        {example ? `Bundled example, tested with ${example.runner}` : source}
      </span>
    </span>
  );
}
