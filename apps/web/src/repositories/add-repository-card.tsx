import type { Repository } from "@proctor/platform";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { addRepositoryAction } from "./actions.ts";
import { AddRepositoryForm } from "./add-repository-form.tsx";
import { EXAMPLES } from "./examples.ts";

export function AddRepositoryCard({ added }: { added: Repository[] }): ReactNode {
  const examples = EXAMPLES.filter(({ source }) => !added.some((each) => each.source === source));
  return (
    <section aria-labelledby="add-repository" className="card divide-y">
      <div className="p-4">
        <h2 id="add-repository" className="mb-3 font-semibold">
          Add a repository
        </h2>
        <AddRepositoryForm />
      </div>
      {examples.length > 0 && (
        <div className="flex flex-wrap gap-2 p-4">
          <p className="w-full text-xs text-muted">
            Or try a bundled project with gaps in its tests.
          </p>
          {examples.map(({ source, name }) => (
            <ActionForm key={source} action={addRepositoryAction} fields={{ source }}>
              <SubmitButton icon={<Plus />}>{name}</SubmitButton>
            </ActionForm>
          ))}
        </div>
      )}
    </section>
  );
}
