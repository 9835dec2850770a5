import type { ReactNode } from "react";
import { countOf } from "../wording/quantities.ts";
import type { EditSide } from "./fault-edit.ts";

/** Red means missed here, so the sides are told apart by name rather than as a red and green diff. */
export function EditDiff({ before, after }: { before: EditSide; after: EditSide }): ReactNode {
  return (
    <dl className="edit-diff">
      <dt>Before</dt>
      <Side lines={before} Mark="del" />
      <dt>After</dt>
      <Side lines={after} Mark="ins" />
    </dl>
  );
}

function Side({ lines, Mark }: { lines: EditSide; Mark: "del" | "ins" }): ReactNode {
  return (
    <dd>
      {lines.map((line, index) =>
        typeof line === "number" ? (
          <i key={index} className="block font-sans text-xs leading-5 text-muted">
            … {countOf(line, "more line")}
          </i>
        ) : (
          <code key={index} className="block min-h-5">
            {line.lead}
            {line.changed && <Mark>{line.changed}</Mark>}
            {line.trail}
          </code>
        ),
      )}
    </dd>
  );
}
