import { Download } from "lucide-react";
import type { ReactNode } from "react";
import type { FindingsView } from "../findings-view.ts";

/** Each holds every page of the list, as it is filtered. */
export function ExportLinks({ view }: { view: FindingsView }): ReactNode {
  const query = view.href({ page: 1 }).slice(view.pathname.length);
  return (
    <div className="flex gap-2 sm:ml-auto">
      {["CSV", "SARIF"].map((name) => (
        <a
          key={name}
          href={`${view.pathname}.${name.toLowerCase()}${query}`}
          download
          aria-label={`Export as ${name}`}
          className="button"
        >
          <Download /> {name}
        </a>
      ))}
    </div>
  );
}
