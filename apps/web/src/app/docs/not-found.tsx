import type { ReactNode } from "react";
import { ManualFrame } from "../../manual/manual-frame.tsx";
import { loadManual } from "../../manual/read-manual.ts";
import { PageHeading } from "../../shell/page-heading.tsx";

export default async function NoSuchPage(): Promise<ReactNode> {
  return (
    <ManualFrame manual={await loadManual()}>
      <PageHeading title="The manual has no such page">
        Search it, or choose from its contents.
      </PageHeading>
    </ManualFrame>
  );
}
