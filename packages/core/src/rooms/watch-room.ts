import { type PlannedPlace, type RoomRun, type RoomSighting, scenarioNow } from "./room-history.ts";

const FEWEST_OF_SEVERAL = 3;
const MOST_CLEAN_RUNS = 10;

/** One room in which a finding has been seen, followed from run to run. */
export interface Watch {
  /** As the room is in the latest run. */
  place: PlannedPlace;
  last: { run: RoomRun; place: PlannedPlace; sighting: RoomSighting };
  /** Each run that examined it there. */
  looks: { run: RoomRun; version: string; isSeen: boolean }[];
  /** False from when the finding goes until it is seen there again. */
  isActive: boolean;
  isRemoved: boolean;
}

/** Notes a sighting. A new watch starts with the `earlier` runs of the same version that missed it. */
export function noteSeen(
  watches: Watch[],
  run: RoomRun,
  sighting: RoomSighting,
  earlier: () => readonly RoomRun[],
): void {
  const place = placeIn(run, sighting.room) as PlannedPlace;
  const [version, last] = [versionOf(run, place), { run, place, sighting }];
  let watch = watches.find((each) => each.place === place);
  if (!watch) {
    const looks = earlier()
      .filter((it) => it.examined.some(({ label }) => label === place.label))
      .filter((it) => versionOf(it, placeIn(it, place.label)) === version)
      .map((it) => ({ run: it, version, isSeen: false }));
    watch = { place, last, looks, isActive: true, isRemoved: false };
    watches.push(watch);
  }
  if (watch.looks.at(-1)?.run !== run) watch.looks.push({ run, version, isSeen: true });
  Object.assign(watch, { last, isActive: true });
}

/** Follows a renamed scenario. Where its variant is no more, any other of it stands in. */
export function relocate(watch: Watch, { planned }: RoomRun): void {
  const name = scenarioNow(watch.place.scenario, planned);
  const rooms = planned.filter(({ scenario }) => scenario.name === name);
  const place = rooms.find(({ variant }) => variant === watch.place.variant) ?? rooms[0];
  watch.isRemoved = place === undefined;
  watch.place = place ?? watch.place;
}

/** Notes a run that did not see the finding, if it would have, and says whether it did so. */
export function noteUnseen(watch: Watch, run: RoomRun, origins: ReadonlySet<string>): boolean {
  const { place, isRemoved } = watch;
  const room = isRemoved ? undefined : run.examined.find(({ label }) => label === place.label);
  if (!room || room.doubted.some((id) => origins.has(id))) return false;
  // A Must that was reworded may be any of them.
  const wanted = hasItsMusts(watch) ? mustsOf(watch) : place.mustKeys;
  if (!wanted.every((key) => room.met.includes(key))) return false;
  watch.looks.push({ run, version: versionOf(run, place), isSeen: false });
  return true;
}

/** Why one clean run is not enough, if it is not. */
export function needsSeveral(
  { looks, last }: Watch,
  returns: number,
): "on-and-off" | "docs-unchanged" | undefined {
  const showing = new Set(looks.flatMap(({ version, isSeen }) => (isSeen ? version : [])));
  if (returns > 1 || looks.some(({ version, isSeen }) => !isSeen && showing.has(version)))
    return "on-and-off";
  const { run, sighting } = last;
  const latest = looks.at(-1)?.run ?? run;
  if (sighting.kind !== "docs" || latest === run) return undefined;
  const cited = sighting.marks.filter((mark) => run.digests.files?.[mark]);
  const docsOf = ({ digests }: RoomRun): string =>
    cited.length > 0 ? cited.map((mark) => digests.files?.[mark]).join() : digests.bundle;
  return docsOf(latest) === docsOf(run) ? "docs-unchanged" : undefined;
}

/** `returns` is how often the finding has come back. */
export function cleanRunsOwed(watch: Watch, returns: number): number {
  const { looks, isActive, isRemoved } = watch;
  if (!isActive || isRemoved) return 0;
  const untilLastSeen = looks.findLastIndex(({ isSeen }) => isSeen) + 1;
  const runsToAppear = Math.ceil(untilLastSeen / looks.filter(({ isSeen }) => isSeen).length);
  const several = Math.min(Math.max(2 * runsToAppear, FEWEST_OF_SEVERAL), MOST_CLEAN_RUNS);
  return Math.max(0, (needsSeveral(watch, returns) ? several : 1) - (looks.length - untilLastSeen));
}

/** Whether its clean runs were of the same test, and not of one that was made easier. */
export function wasRetested(watch: Watch, { digests }: RoomRun): boolean {
  const { place, last, isActive, isRemoved } = watch;
  const isOnlyReworded =
    place.scenario.promptDigest !== last.place.scenario.promptDigest &&
    digests.bundle === last.run.digests.bundle &&
    digests.product === last.run.digests.product;
  return (
    isActive &&
    !isRemoved &&
    place.variant === last.place.variant &&
    hasItsMusts(watch) &&
    !isOnlyReworded
  );
}

/** Its own Must. With none, those that were met as it was seen, which show that a room got as far. */
function mustsOf({ last: { run, sighting } }: Watch): string[] {
  if (sighting.mustKey !== null) return [sighting.mustKey];
  return run.examined.find(({ label }) => label === sighting.room)?.met ?? [];
}

function hasItsMusts(watch: Watch): boolean {
  return mustsOf(watch).every((key) => watch.place.mustKeys.includes(key));
}

function placeIn({ planned }: RoomRun, label: string): PlannedPlace | undefined {
  return planned.find((each) => each.label === label);
}

function versionOf({ digests }: RoomRun, place: PlannedPlace | undefined): string {
  return [digests.bundle, digests.product, place?.scenario.promptDigest, place?.mustKeys].join();
}
