import { posix } from "node:path";
import { isTestFile } from "@proctor/score";
import type { Change } from "../../../change/change.ts";
import type { Found } from "../../../report/outcome.ts";
import { plainSnapshot } from "../../claims/matchers.ts";
import { liesAmongTests } from "../../code/test-support.ts";
import type { PolicyContext } from "../../policy-context.ts";
import { finding } from "../finding.ts";
import { type Place, placeIn, topOf } from "../reading/setting.ts";

const STORED =
  /\.(snap|ambr|golden)$|\.(approved|expected|golden)\.\w+$|(^|\/)(__(image_|file_)?snapshots__|__screenshots__|[^/]+-snapshots|snapshots|goldens?)\//;
const ENTRIES = {
  ".snap": /^exports\[`((?:\\.|[^`\\])*)`\] = `((?:\\[^]|[^`\\])*)`/gm,
  ".ambr": /^# name: (.*)\n([^]*?)^# ---/gm,
};

interface Entry {
  value: string;
  place: () => Place;
}

/** A stored result may follow the product, or its own test's inputs. A new one is free. */
export async function judgeSnapshots({
  change,
  explains,
  isRewritten,
}: PolicyContext): Promise<Found[]> {
  const stored = change.files.filter(
    ({ path }) => STORED.test(path) && !isTestFile(path.replace("__tests__/", "")),
  );
  const read = async (
    side: "before" | "after",
    path: string | undefined,
  ): Promise<Map<string, Entry>> => {
    const bytes = path === undefined ? undefined : await change[side].bytes(path);
    if (path === undefined || !bytes) return new Map();
    if (bytes.includes(0))
      return new Map([["", { value: bytes.toString("base64"), place: () => topOf(path) }]]);
    return entriesIn(path, (await change[side].text(path)) ?? "");
  };
  const sides = await Promise.all(
    stored.map(async (file) => ({
      file,
      old: await read("before", file.before),
      now: await read("after", file.after),
    })),
  );
  const renamed = new Set(
    sides.flatMap(({ old, now }) =>
      [...now].flatMap(([name, { value }]) => (old.has(name) ? [] : value)),
    ),
  );

  const found: Found[] = [];
  for (const { file, old, now } of sides) {
    const owner = ownerOf(file.path, change.after.paths);
    const source = owner === undefined ? "" : ((await change.after.text(owner)) ?? "");
    for (const [name, { value, place }] of old) {
      const entry = now.get(name);
      const title =
        name === ""
          ? posix.basename(file.path).split(/\.|-(?:chromium|firefox|webkit|\d)/)[0]
          : name
              .replace(/ \d+$|\[.*\]$/, "")
              .split(/ > |\.(?=test)/)
              .at(-1)
              ?.split(" ")
              .slice(-3)
              .join(" ");
      // One that goes with its test is judged with that test.
      const isOrphan =
        !entry &&
        (renamed.has(value) ||
          !source.includes(title ?? "") ||
          !/snapshot|screenshot|golden/i.test(source));
      if (entry?.value === value || isOrphan) continue;
      const cause = (await explains(owner ?? file.path)) ?? retyped(change, file.path);
      const isExplained = cause !== undefined || (owner !== undefined && isRewritten(owner, name));
      const what = entry
        ? "The stored result is now another."
        : "The stored result is gone, and the next run will take whatever it gets.";
      found.push({
        ...finding({
          rule: entry ? "snapshot-changed" : "snapshot-removed",
          message: cause
            ? `${what} The change also alters ${cause}, which may account for it.`
            : what,
          advice: isExplained
            ? "Check that this is what the change means to do."
            : "Put it back, and fix the code that no longer gives it.",
          before: place(),
          after: entry?.place(),
          isNote: isExplained,
        }),
        test: name || undefined,
      });
    }
  }
  return found;
}

/** Types are no part of the product's meaning, except to a stored copy of its declarations. */
function retyped({ files }: Change, stored: string): string | undefined {
  const isTyped = (path: string): boolean => /\.[cm]?tsx?$/.test(path) && !liesAmongTests(path);
  return /\.d\.[cm]?ts$/.test(stored) ? files.find(({ path }) => isTyped(path))?.path : undefined;
}

function entriesIn(path: string, text: string): Map<string, Entry> {
  const pattern = Object.entries(ENTRIES).find(([ending]) => path.endsWith(ending))?.[1];
  const entries = [...(pattern ? text.matchAll(pattern) : [])].map(
    ({ 0: whole, 1: name = "", 2: value = "", index }): [string, Entry] => [
      name,
      {
        value: plainSnapshot(value),
        place: () => placeIn(path, text, index, index + whole.length),
      },
    ],
  );
  return new Map(
    entries.length > 0 || /^\/\/ \w+ Snapshot/.test(text)
      ? entries
      : [["", { value: text.trim(), place: () => placeIn(path, text, 0, text.length) }]],
  );
}

/** The test files whose stored results the change rewrote or deleted. */
export function snapshotOwners({ files, before }: Change): string[] {
  const rewritten = files.flatMap((file) =>
    file.before && STORED.test(file.before) ? file.before : [],
  );
  return [...new Set(rewritten.flatMap((path) => ownerOf(path, before.paths) ?? []))];
}

/** The test file that a runner would keep it for. */
function ownerOf(path: string, paths: ReadonlySet<string>): string | undefined {
  const beside = path.replace(/__\w*snapshots__\/|__screenshots__\//, "");
  const candidates = [
    beside.replace(/\.snap$/, ""),
    beside.replace(/\.ambr$/, ".py"),
    posix.dirname(beside).replace(/-snapshots$/, ""),
    `${posix.dirname(beside)}.py`,
  ];
  return candidates.find((it) => paths.has(it) && isTestFile(it));
}
