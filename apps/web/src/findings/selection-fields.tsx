import type { ReactNode } from "react";

export interface Selection {
  repositoryId: string;
  findingIds: string[];
}

export function SelectionFields({ repositoryId, findingIds }: Selection): ReactNode {
  return (
    <>
      <input type="hidden" name="repositoryId" value={repositoryId} />
      {findingIds.map((id) => (
        <input key={id} type="hidden" name="findingId" value={id} />
      ))}
    </>
  );
}
