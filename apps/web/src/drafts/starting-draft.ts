import type { DetectedProject } from "@proctor/core";

const MOST_LISTED = 20;

/** A proctor.yaml that changes nothing, and shows what could be set. */
export function startingDraft(serviceUrl: string, projects: readonly DetectedProject[]): string {
  const folders = [...new Set(projects.map(({ directory }) => directory))].slice(0, MOST_LISTED);
  const own = folders.flatMap((folder) => [
    `  ${/^[A-Za-z][\w./-]*$/.test(folder) ? folder : JSON.stringify(folder)}:`,
    "    # threshold: 80",
  ]);
  return [
    `# yaml-language-server: $schema=${serviceUrl}/proctor.schema.json`,
    "",
    "# services: [postgres, redis]",
    "# setup:",
    "#   - npm run migrate",
    "",
    ...(folders.length > 1
      ? ["projects:", ...own]
      : ["score:", "  # threshold: 80", "  # exclude: [src/legacy]"]),
    "",
  ].join("\n");
}
