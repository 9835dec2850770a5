import type { Organization } from "@proctor/platform";
import type { ReactNode } from "react";
import { Notice } from "../controls/notice.tsx";

export function SuspendedNotice({ organization }: { organization: Organization }): ReactNode {
  const { name, installation } = organization;
  if (installation?.state !== "suspended") return null;
  return (
    <Notice title={`The App is suspended on ${name}.`}>
      Nothing is scored until an owner lifts the suspension.{" "}
      {installation.url && (
        <a href={installation.url} className="link">
          Open the installation on GitHub
        </a>
      )}
    </Notice>
  );
}
