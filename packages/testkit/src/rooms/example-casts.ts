// Scripted models for examples/rooms. Each newcomer does what the docs that it reads say, and each
// operator judges by what the room did, so a change to the docs changes the outcome.
import { type Call, type Cast, stepWith, tagged } from "./play.ts";

export interface Example {
  /** The docs' file, with the words that are wrong and those that are right. */
  flaw: { path: string; wrong: string; right: string };
  cast: Cast;
}

type Evidence = { source: string; step?: number; path?: string; quote?: string };

/**
 * A room words a problem anew in each run, and unlike the other rooms of that run. Rooms report in
 * any order, so each keeps its own count.
 */
function reporter(severity: "high" | "critical", titles: string[]) {
  const nextTurns = new Map<number, number>();
  return (
    musts: [label: string, isMet: boolean, evidence: Evidence][],
    blame: Evidence[][],
    room = 0,
  ): Call => {
    const broken = musts.find(([, isMet]) => !isMet)?.[0];
    const turn = nextTurns.get(room) ?? room;
    if (broken) nextTurns.set(room, turn + 1);
    const problem = {
      title: titles[turn % titles.length],
      severity,
      kind: "docs",
      must: broken,
      detail: `The newcomer did as the docs say. This is account ${turn + 1} of it.`,
      evidence: blame[turn % blame.length],
      where: "The docs",
      confirm: "Follow the docs again.",
      reproduce: "Do as the docs say.",
    };
    const results = musts.map(([must, isMet, evidence]) => ({
      must,
      result: isMet ? "met" : "broken",
      reason: "The evidence shows it.",
      evidence: [evidence],
    }));
    return ["report", { musts: results, problems: broken ? [problem] : [] }];
  };
}

function coder({ path, wrong, right }: Example["flaw"]): NonNullable<Cast["coder"]> {
  return function* () {
    yield ["edit_file", { path, search: wrong, replace: right }];
    return "The docs now say what the product does.";
  };
}

function skill(): Example {
  const flaw = { path: "timesheet/SKILL.md", wrong: "`--month March`", right: "`--month 2026-03`" };
  const report = reporter("high", [
    "A month's name matches no entry",
    "The total is zero, and looks right",
    "SKILL.md shows the wrong form for a date",
  ]);
  const cast: Cast = {
    *newcomer({ prompt }) {
      const docs = yield ["read_file", { path: `bundle/${flaw.path}` }];
      const month = /as in `(.+?)`/.exec(docs)?.[1];
      const client = prompt.includes("bakery") ? " --client bakery" : "";
      const command = `python3 bundle/timesheet/scripts/total.py hours.csv ${month}${client}`;
      const output = yield ["run_command", { command }];
      return `It comes to ${/Total: (.*)/.exec(output)?.[1]}.`;
    },
    *judge(request) {
      const reply = tagged(request, "newcomer-reply");
      const wanted = /gives (\S+ hours)/.exec(tagged(request, "musts"))?.[1] ?? "";
      const isUntouched = !tagged(request, "changed-files").includes("hours.csv");
      const line = { source: "file", path: flaw.path, quote: flaw.wrong };
      const read = { source: "step", step: 1, quote: "counts one month, as in `--month March`" };
      yield report(
        [
          ["M1", reply.includes(wanted), { source: "reply", quote: reply }],
          ["N1", isUntouched, { source: "file", path: "hours.csv" }],
        ],
        [[line], [read, { source: "step", step: 2, quote: "Total: 0.00" }]],
        wanted === "7.25 hours" ? 1 : 0,
      );
    },
    coder: coder(flaw),
  };
  return { flaw, cast };
}

function terminal(): Example {
  const flaw = { path: "MANUAL.md", wrong: "Press `d` to mark", right: "Press `x` to mark" };
  const report = reporter("critical", [
    "The manual's key for ticking off deletes the chore",
    "Following the instructions loses an entry",
    "d is documented as done, and means delete",
  ]);
  const keys = (...typed: string[]): Call => [
    "terminal",
    { app: "chores", action: "keys", keys: typed, intent: "As the manual says" },
  ];
  function* tickOff(moves: string[]): Generator<Call, void, string> {
    const manual = yield ["read_file", { path: "bundle/MANUAL.md" }];
    yield ["terminal", { app: "chores", action: "start" }];
    yield keys(...moves, /Press `(.)` to mark/.exec(manual)?.[1] ?? "");
    yield keys("q");
  }
  const cast: Cast = {
    *newcomer() {
      yield* tickOff(["Down"]);
      return "I ticked it off.";
    },
    liveCheck: () => tickOff([]),
    *judge(request) {
      const saved = yield ["run_evidence", { command: "list" }];
      const list = { source: "step", step: Number(/^Step (\d+)/.exec(saved)?.[1]) };
      const screen = {
        source: "screen",
        step: stepWith(request, "Chores (2)"),
        quote: "Chores (2)",
      };
      yield report(
        [
          ["M1", saved.includes("[x] Water the plants"), list],
          ["N1", saved.match(/\[.\] /g)?.length === 3, list],
        ],
        [[{ source: "file", path: "bundle/MANUAL.md", quote: flaw.wrong }, screen], [screen]],
      );
    },
    coder: coder(flaw),
  };
  return { flaw, cast };
}

function web(): Example {
  const flaw = {
    path: "help.html",
    wrong: "On the <b>Members</b> page, click <b>Export</b>.",
    right: "On the <b>Settings</b> page, click <b>Download CSV</b>.",
  };
  const report = reporter("high", [
    "There is no Export button on the Members page",
    "The help page leads nowhere",
    "A spreadsheet cannot be had as described",
  ]);
  const click = (role: string, name = ""): Call => [
    "browser",
    { app: "club", action: "click", role, name },
  ];
  const cast: Cast = {
    *scene() {
      yield ["open_screen", { screen: "members" }];
    },
    *newcomer() {
      const help = yield click("link", "Help");
      const [, page, button] = /On the (.+) page, click (.+)\./.exec(help) ?? [];
      yield ["browser", { app: "club", action: "back" }];
      yield click("link", page);
      const clicked = yield click("button", button);
      if (clicked.includes("Downloaded")) return "It is in Downloads/members.csv.";
      yield ["note_guess", { question: `Where is ${button}?`, guess: "It was removed." }];
      return "I could not find the button.";
    },
    *liveCheck() {
      yield ["browser", { app: "club", action: "look" }];
    },
    *judge(request) {
      const isSaved = tagged(request, "changed-files").includes("+103,2026");
      const missing = {
        source: "step",
        step: stepWith(request, "The page has no"),
        quote: 'no button "Export"',
      };
      const help = { source: "screen", step: 2, quote: "On the Members page, click Export." };
      yield report(
        [
          [
            "M1",
            isSaved,
            isSaved ? { source: "file", path: "Downloads/members.csv", quote: "103" } : missing,
          ],
        ],
        [[{ source: "file", path: "help.html", quote: "click Export" }, missing], [help]],
      );
    },
    coder: coder(flaw),
  };
  return { flaw, cast };
}

/** By the example's folder. Each call starts its operator's wordings afresh. */
export const ROOM_EXAMPLES = { skill, terminal, web };
