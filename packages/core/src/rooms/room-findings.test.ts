import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  followRoomFindings,
  identifyProblems,
  knownRoomFindings,
  mergeRoomFindings,
  roomFindingStates,
  splitRoomFinding,
} from "./index.ts";

const MUST = { label: "M1", key: "saved", text: "It is saved." };
const place = (name, changes = {}) => ({
  label: name,
  scenario: { name, title: `Title of ${name}`, promptDigest: `prompt of ${name}`, ...changes },
  variant: null,
  musts: [MUST],
});
const [A, B] = [place("01_a"), place("02_b")];

let wordings = 0;
const problem = (marks = ["line:save", "section:saving"], changes = {}) => ({
  title: `Wording ${++wordings}`,
  severity: "high",
  kind: "docs",
  must: MUST,
  evidence: [{ doubt: null }],
  sameAs: null,
  marks,
  ...changes,
});
const room = (planned, problems = [], changes = {}) => ({
  ...planned,
  outcome: "done",
  problems,
  results: planned.musts.map((must) => ({
    ...must,
    result: problems.length > 0 ? "broken" : "met",
  })),
  ...changes,
});

/** Each run has docs of its own unless a version is named. */
function runs() {
  let history = [];
  const states = (since) => roomFindingStates(history, since).map(({ state }) => state);
  return {
    get history() {
      return history;
    },
    set history(changed) {
      history = changed;
    },
    states,
    findings: () => followRoomFindings(history),
    add(
      rooms,
      { bundle = `docs ${history.length}`, product = "code", files, planned = [A, B] } = {},
    ) {
      const report = { planned, rooms, digests: { bundle, product, files } };
      history = [...history, identifyProblems(history, `${history.length + 1}`, report)];
      return states();
    },
  };
}

describe("two problems", () => {
  const product = { kind: "product", must: null };
  test.each([
    [
      "that blame one line are one finding",
      problem(),
      A,
      problem(["line:save"], { must: null, kind: "product" }),
    ],
    [
      "that blame one line from two scenarios are one finding",
      problem(),
      B,
      problem(["line:save", "shown:x"]),
    ],
    [
      "that break one Must, and cite the docs once and the screen once are one finding",
      problem(),
      A,
      problem(["shown:x"]),
    ],
    [
      "that blame a reworded line for the same act are one finding",
      problem(["line:save", "section:saving", "done:k"]),
      A,
      problem(["line:new", "section:saving", "done:k"]),
    ],
    [
      "in which different acts give one message, in two scenarios, are one finding",
      problem(["done:j", "shown:x", "message:x"], product),
      B,
      problem(["done:k", "shown:x", "message:x"], product),
    ],
    [
      "that blame neighbouring lines are two",
      problem(),
      A,
      problem(["line:next", "section:saving"]),
    ],
    [
      "that break one Must with different symptoms are two",
      problem(["shown:x", "done:j"]),
      A,
      problem(["shown:y", "done:k"]),
    ],
    [
      "in which one act gives one message, in two scenarios are one finding",
      problem(["done:k", "shown:x"], product),
      B,
      problem(["done:k", "shown:x"], product),
    ],
    [
      "that break one Must through different parts of the docs are two",
      problem(),
      A,
      problem(["line:quit", "section:leaving"]),
    ],
    [
      "that share only a section, in two scenarios are two",
      problem(),
      B,
      problem(["line:other", "section:saving"]),
    ],
    [
      "that share only a screen's line, in two scenarios are two",
      problem(["shown:x"], product),
      B,
      problem(["shown:x"], product),
    ],
    [
      "with no Must and nothing in common are two",
      problem(["shown:x"], product),
      A,
      problem(["shown:y"], product),
    ],
  ])("%s", (claim, first, where, second) => {
    const each = runs();
    each.add([room(A, [first])]);
    each.add([room(where, [second])]);
    expect(each.findings()).toHaveLength(claim.endsWith("two") ? 2 : 1);
  });

  test("are one on the operator's word only where something bears it out", () => {
    const each = runs();
    each.add([room(A, [problem()])]);
    const hinted = () => problem(["shown:z"], { must: null, sameAs: each.findings()[0].id });
    each.add([room(A, [hinted()])]);
    expect(each.findings()).toHaveLength(1);
    each.add([room(B, [{ ...hinted(), marks: ["shown:other"] }])]);
    expect(each.findings()).toHaveLength(2);
  });

  test("of one room keep their own ids, in whichever order they come", () => {
    const each = runs();
    const pair = () => [problem(["line:save", "shown:x"]), problem(["line:save", "shown:y"])];
    each.add([room(A, pair())]);
    each.add([room(A, pair().toReversed())]);
    const ids = each.history.map(({ sightings }) => sightings.map(({ findingId }) => findingId));
    expect(new Set(ids[0]).size).toBe(2);
    expect(ids[1]).toEqual(ids[0].toReversed());
  });
});

describe("a finding", () => {
  const seen = (bundle) => {
    const each = runs();
    each.add([room(A, [problem()])], { bundle });
    return each;
  };

  test("is new, still, gone and back", () => {
    const each = seen();
    expect(each.states()).toEqual(["new"]);
    expect(each.add([room(A, [problem()])])).toEqual(["still"]);
    expect(each.add([room(A)])).toEqual(["gone"]);
    expect(each.add([room(A)])).toEqual([]);
    expect(each.add([room(A, [problem()])])).toEqual(["back"]);
    expect([each.states(0), each.states(-1), each.states(4)]).toEqual([
      ["back"],
      ["new"],
      ["still"],
    ]);
    expect(knownRoomFindings(each.history)).toEqual([
      {
        id: each.findings()[0].id,
        title: `Wording ${wordings}`,
        kind: "docs",
        scenarios: ["01_a"],
      },
    ]);
  });

  test.each([
    ["is not run", room(B)],
    ...["skipped", "failed", "breached", "cancelled", "unfinished"].map((outcome) => [
      `is ${outcome}`,
      room(A, [], { outcome }),
    ]),
    [
      "is spoilt by its harness",
      room(A, [], { problems: [problem([], { kind: "harness", must: null, evidence: [] })] }),
    ],
    ["leaves its Must unknown", room(A, [], { results: [{ ...MUST, result: "unknown" }] })],
    [
      "reports it with evidence that does not hold",
      room(A, [], { problems: [problem([], { evidence: [{ doubt: "No." }] })] }),
    ],
  ])("stays, and is not back later, when its room %s", (_, record) => {
    const each = seen();
    each.add([record]);
    expect(roomFindingStates(each.history)).toMatchObject([{ state: "still", isExamined: false }]);
    expect(each.add([room(A, [problem()])])).toEqual(["still"]);
  });

  test("is not made by a breached room", () => {
    expect(runs().add([room(A, [problem()], { outcome: "breached" })])).toEqual([]);
  });

  test("seen in two rooms needs both to run clean", () => {
    const each = runs();
    expect(each.add([room(A, [problem()]), room(B, [problem()])])).toEqual(["new"]);
    expect(each.add([room(A)])).toEqual(["still"]);
    expect(each.findings()[0].awaits).toEqual([{ room: "02_b", scenario: "02_b", cleanRuns: 1 }]);
    expect(each.add([room(B)])).toEqual(["gone"]);
  });

  test("that goes with no change to the docs needs three clean runs", () => {
    const each = seen("same");
    const clean = (product) => each.add([room(A)], { bundle: "same", product });
    expect([clean("a"), clean("b"), clean("c")]).toEqual([["still"], ["still"], ["gone"]]);
  });

  test("whose own page is unchanged needs them too, whatever other docs change", () => {
    const each = runs();
    const files = (own, other) => ({ files: { "file:own": own, "file:other": other } });
    each.add([room(A, [problem(["line:save", "file:own"])])], files(1, 1));
    expect(each.add([room(A)], files(1, 2))).toEqual(["still"]);
    expect(each.findings()).toMatchObject([{ isOnAndOff: false, isUnexplained: true }]);
    expect(each.add([room(A)], files(2, 2))).toEqual(["gone"]);
    expect(each.history[2].digests.files).toEqual({ "file:own": 2 });
  });

  test("that a new prompt brings out is not on and off", () => {
    const each = runs();
    const harder = place("01_a", { promptDigest: "harder" });
    each.add([room(A)], { bundle: "same" });
    each.add([room(harder, [problem()])], { bundle: "same", planned: [harder] });
    expect(each.findings()).toMatchObject([{ isOnAndOff: false, awaits: [{ cleanRuns: 1 }] }]);
  });

  test("with no Must stays when a later room does not get as far", () => {
    const each = runs();
    each.add([room(A, [], { problems: [problem(["shown:x"], { must: null, kind: "product" })] })]);
    expect(each.add([room(A, [], { results: [{ ...MUST, result: "broken" }] })])).toEqual([
      "still",
    ]);
    expect(each.add([room(A)])).toEqual(["gone"]);
  });

  test("whose variant is dropped, or whose prompt alone is changed, goes as removed", () => {
    const [one, other] = [runs(), runs()];
    const [big, small] = ["big", "small"].map((variant) => ({
      ...A,
      label: `01_a.${variant}`,
      variant,
    }));
    one.add([room(big, [problem()])], { planned: [big, small] });
    one.add([room(small)], { planned: [small] });
    const easier = place("01_a", { promptDigest: "easier" });
    other.add([room(A, [problem(["shown:x"], { kind: "product" })])], { bundle: "same" });
    other.add([room(easier)], { bundle: "same", planned: [easier] });
    expect([one, other].map((each) => each.findings()[0].spans[0].goneReason)).toEqual([
      "removed",
      "removed",
    ]);
  });

  test("that took three runs to appear needs six clean ones, even after a fix", () => {
    const each = runs();
    for (const problems of [[], [], [problem()]]) each.add([room(A, problems)], { bundle: "same" });
    const states = Array.from({ length: 6 }, () => each.add([room(A)], { bundle: "fixed" })[0]);
    expect(states).toEqual(["still", "still", "still", "still", "still", "gone"]);
  });

  test("follows its scenario through a renaming and then a new prompt", () => {
    const each = seen();
    const renamed = place("07_other", { promptDigest: A.scenario.promptDigest });
    expect(each.add([room(renamed, [problem(["shown:x"])])], { planned: [renamed] })).toEqual([
      "still",
    ]);
    const reworded = place("07_other");
    expect(each.add([room(reworded)], { planned: [reworded] })).toEqual(["gone"]);
    expect(each.findings()[0].spans[0].goneReason).toBe("not-seen");
  });

  test("whose scenario or Must is deleted goes as removed, which is no fix", () => {
    const [one, other] = [seen(), seen()];
    one.add([room(B)], { planned: [B] });
    const without = { ...A, musts: [{ ...MUST, key: "easier" }] };
    expect(other.add([room(B)], { planned: [without, B] })).toEqual(["still"]);
    other.add([room(without)], { planned: [without, B] });
    expect([one, other].map((each) => each.findings()[0].spans[0].goneReason)).toEqual([
      "removed",
      "removed",
    ]);
  });
});

describe("a person's decision lasts", () => {
  const both = () => [room(A, [problem(), problem(["line:quit"])])];

  test("to merge, and can be undone", () => {
    const each = runs();
    each.add(both());
    const [kept, merged] = each.findings().map(({ id }) => id);
    each.history = mergeRoomFindings(each.history, kept, [merged]);
    expect(each.add(both())).toEqual(["still"]);
    expect(each.findings()).toMatchObject([{ id: kept, aliases: [merged] }]);
    each.history = splitRoomFinding(each.history, kept, { originId: merged }).history;
    expect(each.findings().map(({ id, sightings }) => [id, sightings.length])).toEqual([
      [kept, 2],
      [merged, 2],
    ]);
  });

  test("to split", () => {
    const each = runs();
    const twice = () => [room(A, [problem()]), room(B, [problem()])];
    each.add(twice());
    const [{ id }] = each.findings();
    expect(splitRoomFinding(each.history, id, {})).toBeUndefined();
    const split = splitRoomFinding(each.history, id, { room: "02_b" });
    each.history = split.history;
    each.add(twice());
    expect(each.history[1].sightings.map(({ findingId }) => findingId)).toEqual([
      id,
      split.findingId,
    ]);
  });
});

test("whatever the runs, a finding keeps one id, is open where it is seen, and goes only after a clean run of each room that saw it", async () => {
  const happening = fc.constantFrom("absent", "seen", "clean", "clean", "failed", "breached");
  const run = fc.record({ a: happening, b: happening, bundle: fc.constantFrom("x", "y", "z") });
  await fc.assert(
    fc.property(fc.array(run, { maxLength: 14 }), (all) => {
      const each = runs();
      const owed = new Set();
      let before = [];
      for (const { a, b, bundle } of all) {
        const rooms = [
          [A, a],
          [B, b],
        ].flatMap(([planned, what]) => {
          if (what === "seen") owed.add(planned);
          if (what === "clean") owed.delete(planned);
          const outcome = ["seen", "clean"].includes(what) ? "done" : what;
          return what === "absent"
            ? []
            : room(planned, what === "seen" ? [problem()] : [], { outcome });
        });
        const [state] = each.add(rooms, { bundle });
        expect(each.findings().length).toBeLessThanOrEqual(1);
        if (owed.size > 0) expect(["new", "still", "back"]).toContain(state);
        if (state === "gone") expect([a, b]).toContain("clean");
        // A later run rewrites no earlier span.
        const closed = each.findings().flatMap(({ spans }) => spans.filter((it) => it.closedRunId));
        expect(closed.slice(0, before.length)).toEqual(before);
        before = closed;
      }
    }),
    { seed: 9, numRuns: 300 },
  );
});

describe("a run", () => {
  test("lists its findings worst first, each as bad as its worst sighting last time", () => {
    const each = runs();
    const at = (line, severity) => problem([`line:${line}`], { severity });
    each.add([room(A, [at("a", "critical")])]);
    each.add([
      room(A, [at("a", "low"), at("b", "medium"), at("c", "low"), at("d", "high")]),
      room(B, [at("c", "critical")]),
    ]);
    expect(
      roomFindingStates(each.history).map(({ severity, isExamined, aliases }) => [
        severity,
        isExamined,
        aliases,
      ]),
    ).toEqual(["critical", "high", "medium", "low"].map((severity) => [severity, true, []]));
    expect(knownRoomFindings(each.history).map(({ scenarios }) => scenarios)).toEqual([
      ["01_a"],
      ["01_a"],
      ["01_a", "02_b"],
      ["01_a"],
    ]);
  });

  test("makes a finding of a problem with any evidence that holds, even in an unfinished room", () => {
    const each = runs();
    const problems = [
      problem([], { evidence: [] }),
      problem(["line:a"], { evidence: [{ doubt: "No." }, { doubt: null }] }),
    ];
    each.add([room(A, problems, { outcome: "unfinished" })]);
    expect(each.history[0]).toMatchObject({
      examined: [],
      sightings: [{ room: "01_a", problem: 1 }],
    });
  });

  test.each([
    ["critical", "still"],
    ["medium", "gone"],
  ])("with a %s problem of its harness leaves a finding %s", (severity, state) => {
    const each = runs();
    each.add([room(A, [problem()])]);
    expect(
      each.add([
        room(A, [], {
          problems: [problem([], { kind: "harness", severity, must: null, evidence: [] })],
        }),
      ]),
    ).toEqual([state]);
  });

  test("doubts only the findings that an unevidenced problem may be", () => {
    const each = runs();
    each.add([
      room(A, [problem(), problem(["line:b"], { must: null })]),
      room(B, [problem(["line:c"]), problem(["line:d"])]),
    ]);
    const [sameMust, , , hinted] = each.findings().map(({ id }) => id);
    each.add([
      room(A, [problem([], { evidence: [] }), problem([], { evidence: [], sameAs: hinted })]),
    ]);
    expect(each.history[1].examined).toEqual([
      { label: "01_a", met: [], doubted: [sameMust, hinted] },
    ]);
  });

  test.each([
    [19, 1],
    [20, 2],
  ])("compares with a finding's last twenty sightings (%i since)", (since, findings) => {
    const each = runs();
    each.add([room(A, [problem(["line:old", "line:both"])])]);
    for (let at = 0; at < since; at += 1) each.add([room(A, [problem(["line:both"])])]);
    each.add([room(B, [problem(["line:old"])])]);
    expect(each.findings()).toHaveLength(findings);
  });
});

describe("the clean runs that a finding awaits", () => {
  /** `x` is a run that saw it and `.` one that did not. */
  const after = (pattern, options) => {
    const each = runs();
    for (const mark of pattern)
      each.add([room(A, mark === "x" ? [problem(["shown:x"], { kind: "product" })] : [])], options);
    return each.findings()[0];
  };

  test.each([
    ["xx", 1],
    [".x", 4],
    [".xx", 4],
    ["x.xxx", 4],
    ["......x", 10],
    [".x...", 1],
  ])("after %s of one version are %i", (pattern, cleanRuns) => {
    expect(after(pattern, { bundle: "same" })).toMatchObject({
      awaits: [{ cleanRuns }],
      isOnAndOff: pattern.includes("."),
      isUnexplained: false,
    });
  });

  test.each([
    ["..x", 1],
    ["x.x", 1],
    ["x.x.x", 4],
  ])("after %s of changing versions are %i", (pattern, cleanRuns) => {
    expect(after(pattern).awaits).toMatchObject([{ cleanRuns }]);
  });

  test("are none once it has gone, and each stay is a span", () => {
    expect(after("x.xx..")).toMatchObject({
      awaits: [],
      lastExaminedRunId: "6",
      spans: [
        { openedRunId: "1", closedRunId: "2", goneReason: "not-seen" },
        { openedRunId: "3", closedRunId: "5", goneReason: "not-seen" },
      ],
    });
  });

  test("are of its own variant, and take no account of runs that left its room out", () => {
    const [big, small] = ["big", "small"].map((variant) => ({
      ...A,
      label: `01_a.${variant}`,
      variant,
    }));
    const each = runs();
    for (const rooms of [[room(big)], [room(small, [problem()])], [room(big)]])
      each.add(rooms, { bundle: "same", planned: [big, small] });
    expect(each.findings()).toMatchObject([
      { isOnAndOff: false, lastExaminedRunId: "2", awaits: [{ room: "01_a.small", cleanRuns: 1 }] },
    ]);
  });

  test.each([
    [{ bundle: "fixed" }, place("01_a", { promptDigest: "new" })],
    [{ bundle: "same", product: "fixed" }, place("01_a", { promptDigest: "new" })],
  ])(
    "show a fix where the docs or the product changed along with the prompt (%#)",
    (options, planned) => {
      const each = runs();
      each.add([room(A, [problem(["shown:x"], { kind: "product" })])], { bundle: "same" });
      each.add([room(planned)], { ...options, planned: [planned] });
      expect(each.findings()[0].spans[0].goneReason).toBe("not-seen");
    },
  );
});

test("a split takes only the sightings chosen, and a merge only the findings named", () => {
  const each = runs();
  const three = () => [
    room(
      A,
      ["a", "b", "c"].map((line) => problem([`line:${line}`])),
    ),
  ];
  each.add(three());
  each.add(three());
  const [a, b, c] = each.findings().map(({ id }) => id);
  const merged = mergeRoomFindings(each.history, a, [b]);
  const idsIn = (history) =>
    history.flatMap(({ sightings }) => sightings.map(({ findingId }) => findingId));
  const { history, findingId } = splitRoomFinding(merged, a, { runId: "2", originId: b });
  expect(idsIn(history)).toEqual([a, a, c, a, findingId, c]);
  expect([a, b, c]).not.toContain(findingId);
  expect([a, b, c]).not.toContain(splitRoomFinding(merged, a, { originId: a }).findingId);
  expect(splitRoomFinding(merged, a, { runId: "3" })).toBeUndefined();
});
