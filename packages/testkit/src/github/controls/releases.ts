import { git } from "../git/run-git.ts";
import type { RepositoryRecord } from "../state/records.ts";
import { repositoryNotices } from "../webhooks/notices.ts";
import type { Stage } from "./stage.ts";

export interface ReleaseControls {
  /** Publishes one, by default of the default branch's tip. */
  release(
    tag: string,
    commit?: string,
  ): Promise<{ convertToDraft(): void; announceAgain(): Promise<void> }>;
}

export function controlReleases({ world, send }: Stage, record: RepositoryRecord): ReleaseControls {
  return {
    async release(tag, commit = record.defaultBranch) {
      git(record.gitDir, ["update-ref", `refs/tags/${tag}`, commit]);
      const release = { id: world.nextId(), tag_name: tag, draft: false, prerelease: false };
      record.releases.push(release);
      const announce = () =>
        send(repositoryNotices(world, record, "release", { action: "published", release }));
      await announce();
      return {
        convertToDraft() {
          release.draft = true;
        },
        announceAgain: announce,
      };
    },
  };
}
