import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ALL_MET, content, doing, scenario, sh, withRooms } from "./fixtures/rooms.ts";

const ONE = { "README.md": "First line.\n\nSecond line.", "qa/scenarios/01_thing.md": scenario() };
const outputs = ({ steps }) => steps.map(({ output }) => output);
const problem = (title, ...evidence) => ({
  title,
  severity: "medium",
  kind: "docs",
  where: "",
  confirm: "",
  reproduce: "",
  evidence,
});
const line = (quote) => ({ source: "file", path: "README.md", quote });

describe.runIf(process.platform === "linux")("a run", () => {
  test("gives a room a built bundle, its variant, a CLI and an MCP server, and its operator evidence that only reads", async () => {
    const files = {
      "server.mjs": readFileSync(join(import.meta.dirname, "fixtures/mcp-server.mjs"), "utf8"),
      "qa/small.txt": "small",
      "qa/scenarios/01_thing.md": scenario().replace("+++\n\n", 'variants = ["small"]\n+++\n\n'),
      "proctor.yaml": `
        rooms:
          build: mkdir out && echo built > out/guide.txt
          bundle: out/*.txt
          variants:
            small: { fixtures: { data/in.txt: qa/small.txt }, env: { SIZE: S } }
          apps:
            say: { cli: 'printf "%s|" "$SIZE"' }
            notes: { mcp: node "$PRODUCT/server.mjs" }
          evidence:
            change: { run: rm }`,
    };
    const project = await withRooms(files, {
      newcomer: doing(
        sh("cat bundle/out/guide.txt data/in.txt; echo '- Which size?' > QUESTIONS.md"),
        ["cli", { app: "say", args: ["a b", "$(id)"], save: "said.txt" }],
        ["cli", { app: "say", save: "/home/user/x" }],
        ["notes__read_resource", { uri: "notes://guide" }],
        ["notes__add", { text: "milk" }],
        ["notes__notes_erase", { text: "milk" }],
      ),
      judge: doing(
        ["run_evidence", { command: "change", args: ["said.txt"] }],
        ["run_evidence", { command: "sh" }],
        ["report", { musts: ALL_MET }],
      ),
    });
    const [room] = (await project.rooms("run", "thing", "--variant", "small")).rooms;
    expect(room).toMatchObject({
      label: "01_thing.small",
      outcome: "done",
      guesses: ["Which size?"],
    });
    expect(outputs(room)).toEqual([
      "built\nsmall\n[Exit code 0]",
      "[Exit code 0]",
      "/home/user/x is outside the room's folder.",
      "Add, and never erase.",
      "Added milk.",
      "Not allowed.",
      expect.stringContaining("Read-only file system"),
      expect.stringContaining("not what run_evidence takes"),
    ]);
    expect(room.changes).toMatchObject([
      { path: "said.txt", diff: expect.stringContaining("+S|a b|$(id)|") },
      { path: "~/events.jsonl", diff: expect.stringContaining('{"added":"milk"}') },
    ]);
    const [first, last] = [project.models.requests[0], project.models.requests.at(-1)];
    expect(first.instructions).toContain("Read the guide first.");
    expect(last.tools).toEqual([
      "list_files",
      "read_file",
      "search_files",
      "show_step",
      "run_evidence",
      "report",
    ]);
    expect(project.changes()).toBe("");
  });

  test("caps a newcomer's turns and money, and still has it judged", async () => {
    const endless = function* () {
      for (;;) yield ["list_files", {}];
    };
    const config = (limits) => ({
      "proctor.yaml": `rooms: { limits: ${limits} }\nmodels:\n  prices: { room: { input: 1000, output: 0 }, operator: { input: 0, output: 0 } }`,
    });
    const project = await withRooms(
      { ...ONE, ...config("{ turns: 3, dollars: 9 }") },
      { newcomer: endless, judge: content },
    );
    const [byTurns] = (await project.rooms("run")).rooms;
    expect(byTurns).toMatchObject({
      outcome: "unfinished",
      note: expect.stringContaining("all its 3 turns"),
      results: [{}, {}],
    });
    expect(byTurns.steps).toHaveLength(3);

    project.write(config("{ dollars: 3 }"));
    const [byMoney] = (await project.rooms("run")).rooms;
    expect(byMoney).toMatchObject({
      outcome: "unfinished",
      note: expect.stringContaining("budget of $3.00"),
    });
    expect(byMoney.usage.room.dollars).toSatisfy((spent) => spent > 0 && spent <= 3);
  });

  test("asks once for better evidence, marks what still does not hold, and lets a person merge and split", async () => {
    const problems = [
      problem("![x](http://a.example/b) <b>", line("First line")),
      problem("Second", line("Second line"), { source: "step", step: 7 }),
      problem("Invented", line("Third line")),
    ];
    const report = ["report", { musts: ALL_MET, problems }];
    const project = await withRooms(ONE, { newcomer: doing(), judge: doing(report, report) });
    await project.rooms("run");
    expect(project.models.requests.at(-1).results).toEqual([
      expect.stringContaining("There is no such step."),
    ]);
    expect(project.record(1, "findings.json").map(({ state }) => state)).toEqual([
      "new",
      "unverified",
      "new",
    ]);
    const page = project.read(".proctor/rooms/1/FINDINGS.md");
    expect(page).toContain("step 7 **Not trusted.** There is no such step.");
    expect(page).toContain("!\\[x\\](http\\://a.example/b) \\<b\\>");

    const [one, other] = project.states().new;
    expect(project.json("findings", "merge", one.slice(0, 8), other)).toMatchObject({
      id: one,
      merged: [other],
    });
    await project.rooms("run");
    expect(project.models.requests.at(-1).prompt).toMatch(
      new RegExp(`<known-findings>\n${one} \\(docs\\): [^\n]+\n</known-findings>`),
    );
    expect(project.states()).toEqual({ still: [one] });
    expect(project.proctor("findings", "split", one).status).toBe(2);
    expect(project.json("findings", "split", other).id).toBe(other);
    expect(project.states()).toEqual({ still: [one, other] });
  });
});
