import type { Organization } from "@proctor/platform";
import { ExternalLink } from "lucide-react";
import type { ReactNode } from "react";

export function ChooseRepositories({ organization }: { organization: Organization }): ReactNode {
  const { installation } = organization;
  if (!installation?.url || installation.state === "deleted") return null;
  return (
    <a href={installation.url} className="button">
      Choose repositories <ExternalLink className="size-3.5 text-muted" />
    </a>
  );
}
