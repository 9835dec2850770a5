import type { FileView, RunOverview } from "@proctor/platform";
import type { ReactNode } from "react";
import { EmptyState } from "../controls/empty-state.tsx";
import { ViewLink } from "../controls/view-link.tsx";
import { ProjectList } from "../projects/project-list.tsx";
import { FilePanel } from "../source/file-panel.tsx";
import { countOf, formatCount } from "../wording/quantities.ts";
import { FileList } from "./file-list.tsx";
import type { ResultsView } from "./results-view.ts";
import { ScoreSummary } from "./score-summary.tsx";
import { SkippedPanel } from "./skipped-panel.tsx";

interface Props {
  overview: RunOverview;
  view: ResultsView;
  loadFile: (path: string) => Promise<FileView>;
  /** For links to its settings, where the viewer may follow them. */
  repositoryId?: string | undefined;
  /** Under the score. */
  children?: ReactNode;
}

const TABS = [
  { tab: "faults", name: "Faults by file" },
  { tab: "skipped", name: "What was skipped" },
] as const;

/** A finished run, the same for its owner and through a share link. */
export function RunResults({ overview, view, loadFile, repositoryId, children }: Props): ReactNode {
  const { tally, projects, skippedFiles, flakyTestCount } = overview;
  const leftOut = tally.skipped + tally.unexamined + skippedFiles.length + flakyTestCount;
  const runners = new Set(
    overview.runners.map(({ name, version }) =>
      version === "unknown" ? name : `${name} ${version}`,
    ),
  );
  // A `test:` command is run as a whole, so its tests are not counted.
  const tests = overview.testCount > 0 ? [countOf(overview.testCount, "test")] : [];
  return (
    <>
      <ScoreSummary tally={tally} unsampled={overview.unsampled} />
      {children}
      {(projects.length > 1 || projects[0]?.threshold !== undefined) && (
        <ProjectList
          projects={projects}
          repositoryId={repositoryId}
          hrefOf={({ directory }) =>
            view.href({
              tab: "faults",
              search: directory === "." ? "" : `${directory}/`,
              file: "",
              page: 1,
            })
          }
        />
      )}
      <div className="flex items-center justify-between gap-6 border-b">
        <nav aria-label="Results" className="flex shrink-0 gap-5">
          {TABS.map(({ tab, name }) => (
            <ViewLink
              key={tab}
              href={view.href({ tab, page: 1 })}
              aria-current={view.tab === tab}
              className="tab"
            >
              {name}
              {tab === "skipped" && leftOut > 0 && (
                <span className="ml-1.5 rounded-full bg-line px-1.5 py-px text-xs text-ink">
                  {formatCount(leftOut)}
                </span>
              )}
            </ViewLink>
          ))}
        </nav>
        <p className="truncate text-xs text-muted max-sm:hidden">
          {[...tests, ...runners].join(" · ")}
        </p>
      </div>
      {view.tab === "skipped" ? (
        <SkippedPanel overview={overview} view={view} />
      ) : (
        <FaultsByFile overview={overview} view={view} loadFile={loadFile} />
      )}
    </>
  );
}

async function FaultsByFile({ overview, view, loadFile }: Props): Promise<ReactNode> {
  if (overview.files.length === 0) {
    return (
      <EmptyState title="No fault was planted">
        This run had no source to score. A change to Python, JavaScript or TypeScript code gives it
        some.
      </EmptyState>
    );
  }
  const search = view.search.toLowerCase();
  const files = overview.files.filter(({ path }) => path.toLowerCase().includes(search));
  const selected =
    view.file === "" ? files[0] : overview.files.find(({ path }) => path === view.file);
  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[19rem_minmax(0,1fr)]">
      <a href="#file" className="button not-focus:sr-only focus:absolute focus:z-20">
        Skip the list of files
      </a>
      <FileList files={files} selected={selected?.path} view={view} />
      {selected ? (
        <FilePanel file={await loadFile(selected.path)} view={view} />
      ) : (
        <p className="card border-dashed px-6 py-16 text-center text-muted">
          This run has no such file.{" "}
          <ViewLink href={view.pathname} className="link">
            Show all files
          </ViewLink>
        </p>
      )}
    </div>
  );
}
