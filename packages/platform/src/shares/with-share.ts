import { homedir } from "node:os";
import { organizationOfShare, withTenant, type ShareRow, type Transaction } from "@proctor/db";
import { NotFoundError, found } from "../access/errors.ts";
import { WITHOUT_SOURCE, type Disclosure } from "../reports/disclosure.ts";
import { isLocalPath } from "../repositories/parse-source.ts";
import { loadRun, type RunWithRepository } from "../runs/with-run.ts";
import { stateOf } from "./share.ts";

interface OpenedShare {
  share: ShareRow;
  run: RunWithRepository;
  disclosure: Disclosure;
}

/** The one way in for the holder of a link. Unknown, expired and revoked all look the same. */
export async function withShare<T>(
  token: string,
  read: (tx: Transaction, opened: OpenedShare) => Promise<T>,
): Promise<T> {
  if (!/^[\da-f]{48}$/.test(token)) throw new NotFoundError();
  return withTenant(found(await organizationOfShare(token)), async (tx) => {
    const share = found(await tx.share.findUnique({ where: { token } }));
    if (stateOf(share) !== "live") throw new NotFoundError();
    const run = await loadRun(tx, share.runId);
    if (run.repository.removedAt) throw new NotFoundError();
    const disclosure = share.includeSource ? hidingPaths(run.repository.source) : WITHOUT_SOURCE;
    return read(tx, { share, run, disclosure });
  });
}

/** Sharing the source does not share where it lies on the owner's machine. */
function hidingPaths(source: string): Disclosure {
  const paths = [source, process.env.PROCTOR_DATA_DIR ?? "", homedir()]
    .filter((path) => isLocalPath(path) && path !== "/")
    .sort((a, b) => b.length - a.length);
  return {
    includeSource: true,
    message: (text) =>
      text === null || text === undefined
        ? null
        : paths.reduce((hidden, path) => hidden.replaceAll(path, "…"), text),
  };
}
