import type { Organization } from "@proctor/platform";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Panel } from "../controls/panel.tsx";
import { DeleteOrganization } from "./delete-organization.tsx";

export function DataPanel({ organization }: { organization: Organization }): ReactNode {
  const { id, name, installation } = organization;
  const effect = installation
    ? "Cancels its runs and any subscription, uninstalls the App, and deletes all that Proctor holds of it. Your code on GitHub is not touched."
    : "Cancels its runs, and deletes every repository’s runs, findings and share links, and this log. Your code is not touched.";
  return (
    <div className="space-y-4">
      <Panel title="Export">
        <div className="grid justify-items-start gap-3 px-4 pb-4">
          <p className="text-xs leading-relaxed text-muted">
            Every report, run and finding, with settings, usage and this log, as one file of gzipped
            JSON Lines. It holds your source code, but no token and no variable’s value.
          </p>
          <a href={`/organizations/${id}/export.jsonl.gz`} className="button">
            <Download /> Download all data
          </a>
        </div>
      </Panel>
      <Panel title="Delete from Proctor">
        <div className="grid justify-items-start gap-3 px-4 pb-4">
          <p className="text-xs leading-relaxed text-muted">{effect}</p>
          <DeleteOrganization id={id} name={name} />
        </div>
      </Panel>
    </div>
  );
}
