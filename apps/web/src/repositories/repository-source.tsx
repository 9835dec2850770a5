import type { Repository } from "@proctor/platform";
import { Folder, Globe, Lock, Package } from "lucide-react";
import type { ReactNode } from "react";
import { EXAMPLES } from "./examples.ts";

interface Props {
  repository: Repository;
  /** With a link to GitHub, if it is there. */
  linked?: boolean;
}

export function RepositorySource({ repository: { source, github }, linked }: Props): ReactNode {
  if (github) {
    const Icon = github.isPublic ? Globe : Lock;
    return (
      <>
        <span className="flex items-center gap-1.5">
          <Icon className="size-3.5" /> {github.isPublic ? "Public" : "Private"}
        </span>
        {linked && (
          <a href={github.url} className="link">
            Open on GitHub
          </a>
        )}
      </>
    );
  }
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
