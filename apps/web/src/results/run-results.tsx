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
  /** That tab, for a viewer who may answer, with how many have no answer. */
  questions?: { open: number; content: ReactNode } | null;
  /** Under the score. */
  children?: ReactNode;
}

const TABS = [
  {
    tab: "faults",
    name: (
      <span>
        Faults<span className="max-sm:sr-only"> by file</span>
      </span>
    ),
  },
  { tab: "questions", name: "Questions" },
  { tab: "skipped", name: "What was skipped" },
] as const;

/** A finished run, the same for its owner and through a share link. */
export function RunResults(props: Props): ReactNode {
  const { overview, view, loadFile, repositoryId, questions, children } = props;
  const { tally, projects, skippedFiles, flakyTestCount } = overview;
  const leftOut = tally.skipped + tally.unexamined + skippedFiles.length + flakyTestCount;
  const runners = new Set(
    overview.runners.map(({ name, version }) =>
      version === "unknown" ? name : `${name} ${version}`,
    ),
  );
  // A `test:` command is run as a whole, so its tests are not counted.
  const tests = overview.testCount > 0 ? [countOf(overview.testCount, "test")] : [];
  const tabs = TABS.filter(({ tab }) => tab !== "questions" || questions);
  const current = view.tab === "questions" && !questions ? "faults" : view.tab;
  const counts = { faults: 0, questions: questions?.open ?? 0, skipped: leftOut };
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
        <nav
          aria-label="Results"
          className="flex shrink-0 gap-x-3 max-sm:shrink max-sm:flex-wrap sm:gap-x-5"
        >
          {tabs.map(({ tab, name }) => (
            <ViewLink
              key={tab}
              href={view.href({ tab, question: "", page: 1 })}
              aria-current={current === tab}
              className="tab"
            >
              {name}
              {counts[tab] > 0 && (
                <span className="ml-1.5 rounded-full bg-line px-1.5 py-px text-xs text-ink">
                  {formatCount(counts[tab])}
                </span>
              )}
            </ViewLink>
          ))}
        </nav>
        <p className="truncate text-xs text-muted max-sm:hidden">
          {[...tests, ...runners].join(" · ")}
        </p>
      </div>
      {current === "faults" && <FaultsByFile overview={overview} view={view} loadFile={loadFile} />}
      {current === "questions" && questions?.content}
      {current === "skipped" && <SkippedPanel overview={overview} view={view} />}
    </>
  );
}

async function FaultsByFile({ overview, view, loadFile }: Props): Promise<ReactNode> {
  if (overview.files.length === 0 && overview.tally.score !== null) {
    return (
      <EmptyState title="No fault was uploaded">
        To see them here, set Stryker’s dashboard.reportType to “full”.
      </EmptyState>
    );
  }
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
