import { posix } from "node:path";
import { type RoomsConfig, type RoomsReport, RunFailure, markOf } from "@proctor/core";
import { BUNDLE, Refusal } from "../driver/protocol.ts";
import { openDriver } from "../sandboxes/open-driver.ts";
import type { RoomHost } from "../sandboxes/room-host.ts";

const USUAL_BUNDLE = ["[Rr][Ee][Aa][Dd][Mm][Ee]*", "docs"];
const BUILD_MINUTES = 20;

export function skillFolder({ skill }: RoomsConfig): string | undefined {
  return skill && /(^|\/)skill\.md$/i.test(skill) ? posix.dirname(skill) : skill;
}

export function bundlePaths(config: RoomsConfig): string[] {
  const named = [...config.bundle, ...[skillFolder(config) ?? []].flat()];
  return named.length > 0 ? named : USUAL_BUNDLE;
}

/** Runs the product's build, once for all its rooms, and makes sure that there is a bundle. */
export async function buildProduct(
  host: RoomHost,
  config: RoomsConfig,
  signal: AbortSignal,
): Promise<RoomsReport["digests"]> {
  const { build } = config;
  await using driver = openDriver(host, { product: build ? "write" : "read", mounts: [], signal });
  // Before the build, whose output may differ each time.
  const product = await driver.ask("digest", {});
  if (build) {
    const request = {
      command: build,
      env: {},
      inProduct: true,
      seconds: BUILD_MINUTES * 60,
    } as const;
    const { exitCode, isTimedOut, output } = await driver.ask("exec", request);
    if (exitCode !== 0) {
      throw new RunFailure({
        kind: "setup-failed",
        message: isTimedOut
          ? `rooms.build took longer than ${BUILD_MINUTES} minutes, and was stopped.`
          : `rooms.build failed with exit code ${exitCode}.`,
        advice: "It runs in a copy of the repository, with no network and no git history.",
        log: output,
      });
    }
  }

  const paths = bundlePaths(config);
  const { digest, files, unmatched } = await driver
    .ask("digest", { paths })
    .catch((error: unknown) => {
      throw error instanceof Refusal ? badBundle([error.message]) : error;
    });
  if (paths === USUAL_BUNDLE && unmatched.length === paths.length)
    throw badBundle(["None is named, and there is no README and no docs folder."]);
  if (paths !== USUAL_BUNDLE && unmatched.length > 0)
    throw badBundle(unmatched.map((path) => `${path} matches no file that a room may be given.`));
  const marked = files.map(([path, own]) => [markOf("file", `${BUNDLE}/${path}`), own] as const);
  return { bundle: digest, product: product.digest, files: Object.fromEntries(marked) };
}

function badBundle(details: string[]): RunFailure {
  return new RunFailure({
    kind: "bad-config",
    message: "The bundle cannot be made.",
    details,
    advice: "List what users get as rooms.bundle in proctor.yaml.",
  });
}
