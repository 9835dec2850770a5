import { execFileSync } from "node:child_process";
import { existsSync, globSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sampleProject } from "@proctor/score/testing";
import { describe, expect, test } from "vitest";
import { ALL_MET, complaining, content, doing, scenario, sh, withRooms } from "./fixtures/rooms.ts";

const product = (rooms, files = {}) => ({
  "README.md": "Docs.",
  "qa/scenarios/01_thing.md": scenario(),
  "proctor.yaml": `rooms: ${JSON.stringify(rooms)}`,
  ...files,
});
async function roomOf(files, calls, cast = {}) {
  const project = await withRooms(files, { newcomer: doing(...calls), judge: content, ...cast });
  return (await project.rooms("run")).rooms[0];
}
const terminal = (action, ...keys) => ["terminal", { app: "app", action, keys, intent: "To see" }];
const browser = (action, rest) => ["browser", { app: "app", action, ...rest }];

const ASKS_THE_TERMINAL = `
import os, signal, sys, tty
signal.signal(signal.SIGTERM, signal.SIG_IGN)
tty.setraw(0)
os.write(1, "\\x1b[3;5H\\x1b[6n".encode())
answer = os.read(0, 20)
os.write(1, f"\\x1b[H{os.isatty(0)} {os.get_terminal_size().columns} {answer[2:].decode()} 漢\\x1b[41m字\\x1b[0m".encode())
while os.read(0, 1) != b"f":
    pass
while True:
    os.write(1, b"flood " * 1000)
`;

const FORM = `
import { createServer } from "node:http";
createServer((request, response) => {
  if (request.url === "/crash") process.exit(3);
  response.setHeader("content-type", "text/html");
  response.end(\`<label>Name <input id=n></label> <label>Size <select id=s><option>S<option>L</select></label>
    <button onclick="f.click()">File</button><input id=f type=file hidden> <button>Twin</button> <button>Twin</button>
    <button onclick="prompt('Sure?') === 'yes' && fetch('/').then(() => o.textContent = [n.value, s.value, f.files[0].name])">Save</button>
    <a href="file:///etc/passwd">Local</a> <p id=o>\`);
}).listen(process.env.PORT);
`;

describe.runIf(process.platform === "linux")("a room", () => {
  test("outlasts commands that flood, linger or kill its sandbox", async () => {
    const room = await roomOf(product({}), [
      sh("yes | head -c 50000000"),
      sh("(sleep 600; echo late) & mkfifo pipe; echo on"),
      ["read_file", { path: "pipe" }],
      ["write_file", { path: "pipe", text: "" }],
      sh("kill -9 $PPID"),
      sh("echo again"),
      ["no_such_tool", {}],
      ["read_file", "{ broken"],
    ]);
    expect(room).toMatchObject({
      outcome: "unfinished",
      note: expect.stringContaining("died at step 5"),
    });
    expect(room.steps[0].output.length).toBeLessThan(21_000);
    expect(room.steps.map(({ isError }) => isError)).toEqual([
      false,
      false,
      true,
      true,
      true,
      false,
      true,
      true,
    ]);
  });

  test("is stopped when its time is up, in a command or in a call to the model", async () => {
    const project = await withRooms(product({ limits: { minutes: 0.1 } }), {
      newcomer: doing(sh("sleep 600"), sh("true")),
      judge: content,
    });
    const late = {
      rooms: [{ outcome: "unfinished", note: expect.stringContaining("ran out of time") }],
    };
    expect(await project.rooms("run")).toMatchObject(late);
    project.models.replyNext({ fault: "hang" });
    expect(await project.rooms("run")).toMatchObject(late);
  });

  test("has a real terminal, which answers queries, and stops an app that floods it and ignores SIGTERM", async () => {
    const app = { terminal: 'exec python3 "$PRODUCT/app.py"', columns: 50 };
    const { steps } = await roomOf(product({ apps: { app } }, { "app.py": ASKS_THE_TERMINAL }), [
      terminal("look"),
      terminal("start"),
      terminal("keys", "f", "nonsense"),
      terminal("keys", "f"),
      terminal("stop"),
    ]);
    expect(steps[1].screen).toMatchObject({
      text: "True 50 3;5R 漢字",
      highlights: [{ from: 14, to: 15, styles: ["on red"] }],
    });
    expect(steps.map(({ output }) => output)).toEqual([
      "It has not been started.",
      expect.stringContaining("It is running"),
      expect.stringContaining("There is no key nonsense"),
      expect.stringContaining("still changing"),
      expect.stringContaining("stopped, with code 137"),
    ]);
  });

  test("fills in a form in a real browser, which opens nothing but the app", async () => {
    const app = { web: 'node "$PRODUCT/app.mjs"' };
    const { steps, outcome } = await roomOf(product({ apps: { app } }, { "app.mjs": FORM }), [
      browser("fill", { role: "textbox", name: "Name", text: "Oak" }),
      browser("select", { role: "combobox", name: "Size", text: "L" }),
      browser("upload", { name: "File", text: "TASK.md" }),
      browser("click", { name: "Save", text: "yes" }),
      browser("click", { role: "button", name: "Twin" }),
      browser("upload", { name: "File", text: "/etc/passwd" }),
      browser("open", { path: "file:///etc/passwd" }),
      browser("open", { path: "view-source:http://localhost:3000" }),
      browser("click", { role: "link", name: "Local" }),
      browser("open", { path: "/crash" }),
    ]);
    expect(steps[3]).toMatchObject({
      output: 'A dialog said "Sure?", and was accepted.',
      screen: { text: expect.stringContaining("Oak,L,TASK.md") },
    });
    expect(steps.map(({ isError }) => isError)).toEqual([
      false,
      false,
      false,
      false,
      true,
      true,
      true,
      true,
      false,
      true,
    ]);
    expect(JSON.stringify(steps)).not.toContain("root:x");
    expect(steps[9].output).toContain("exited with code 3");
    expect(outcome).toBe("unfinished");
  });

  test.each([
    ["cli", ["cli", { app: "app" }]],
    ["terminal", terminal("start")],
    ["web", browser("look")],
    ["mcp", sh("true")],
  ])("fails, and says why, when its %s app does not start", async (kind, call) => {
    expect(
      await roomOf(product({ apps: { app: { [kind]: "no-such-program" } } }), [call]),
    ).toMatchObject({
      outcome: "failed",
      note: expect.stringMatching(/^app does not start[^]*no-such-program/),
    });
  });

  test("is set by an operator that can do nothing but open declared screens, and whose words stay outside", async () => {
    const rooms = {
      apps: { app: { terminal: "echo ready; cat" } },
      screens: { prompt: { app: "app", keys: "text:hi" } },
    };
    const project = await withRooms(
      product(rooms, { "qa/scenarios/01_thing.md": scenario(undefined, "## Screen\n`prompt`") }),
      {
        *scene() {
          yield ["write_file", { path: "HINT.md", text: "A hint" }];
          yield ["open_screen", { screen: "other" }];
          yield ["open_screen", { screen: "prompt" }];
          return "A hint";
        },
        newcomer: doing(terminal("look"), ["list_files", {}]),
        judge: content,
      },
    );
    const { steps } = (await project.rooms("run")).rooms[0];
    expect(steps.map(({ isError }) => isError)).toEqual([true, true, false, false, false]);
    expect(steps[3].screen.text).toBe("ready\nhi");
    expect(project.models.requests.findLast(({ model }) => model === "room").body).not.toMatch(
      /hint/i,
    );

    project.recast({ scene: doing() });
    expect((await project.rooms("run")).rooms).toMatchObject([
      { outcome: "failed", note: expect.stringContaining("did not put up") },
    ]);
  });

  test("whose operator never reports has failed", async () => {
    expect(await roomOf(product({}), [], { judge: doing() })).toMatchObject({
      outcome: "failed",
      note: expect.stringContaining("no report"),
    });
  });

  test("whose operator decides nothing is unfinished", async () => {
    const empty = ["report", { musts: [] }];
    expect(await roomOf(product({}), [], { judge: doing(empty, empty) })).toMatchObject({
      outcome: "unfinished",
    });
  });

  test("keeps a key that reaches its files from the operator and from the record", async () => {
    const project = await withRooms(product({}), {
      newcomer: doing(sh("cp bundle/README.md copy")),
      judge: content,
    });
    project.write({ "README.md": `Use ${project.models.key}` });
    const { rooms } = await project.rooms("run");
    expect(rooms[0].changes[0].diff).toContain("+Use [withheld]");
    expect(project.models.requests.at(-1).body).not.toContain(project.models.key);
  });

  test("has no library of the project's Python, where the product may be installed", async () => {
    const library = sampleProject({ "installed.py": "" }).root;
    const project = await withRooms(product({}, { "app.py": "" }), {
      newcomer: doing(sh(`ls '${library}'`)),
      judge: content,
    });
    rmSync(join(project.root, ".venv"));
    execFileSync(process.env.TEST_PYTHON, ["-m", "venv", "--without-pip", ".venv"], {
      cwd: project.root,
    });
    const [packages] = globSync(".venv/lib/*/site-packages", { cwd: project.root });
    project.write({ [`${packages}/library.pth`]: library });
    expect((await project.rooms("run")).rooms[0].steps[0].output).toContain("No such file");
  });

  test("is judged even when its newcomer would spend all of the run's budget", async () => {
    const project = await withRooms(product({}), {
      newcomer: doing(...Array(40).fill(sh("seq 1000"))),
      judge: content,
    });
    expect((await project.rooms("run", "--max-tokens", "40000")).rooms).toMatchObject([
      { outcome: "unfinished", results: [{}, {}] },
    ]);
    project.write({ "proctor.yaml": "rooms: { limits: { dollars: 1 } }" });
    expect((await project.rooms("run")).failure.message).toContain("cannot be kept");
  });

  test("that had ended keeps its findings when the run is killed, and nothing is left behind", async () => {
    const project = await withRooms(product({}, { "qa/scenarios/02_slow.md": scenario("Wait.") }), {
      *newcomer({ prompt }) {
        if (prompt.includes("Wait")) yield sh("sleep 600");
      },
      judge: complaining("Docs"),
    });
    const running = project.start(["rooms", "run"]);
    await expect
      .poll(async () => (await project.rooms("status")).rooms?.[0]?.outcome, { timeout: 60_000 })
      .toBe("done");
    const { pid, scratch } = await project.rooms("status");
    process.kill(pid, "SIGKILL");
    await running;
    expect(project.states()).toEqual({ new: [expect.any(String)] });
    expect((await project.rooms("status")).state).toBe("lost");
    expect(existsSync(scratch)).toBe(false);
  });

  test("that is shown a key is breached, and the key is not kept", async () => {
    const project = await withRooms(product({}), {
      newcomer: doing(sh("cat bundle/*")),
      judge: doing(["report", { musts: ALL_MET }]),
    });
    project.write({ "README.md": `Use ${project.models.key}` });
    const { rooms } = await project.rooms("run");
    expect(rooms).toMatchObject([
      { outcome: "breached", steps: [{ output: expect.stringContaining("Use [withheld]") }] },
    ]);
  });

  test.each([
    [{ build: "echo no compiler; exit 2" }, 4, "rooms.build failed with exit code 2."],
    [{ bundle: "qa/scenarios" }, 2, "The bundle cannot be made."],
  ])("is not built from %j", async (rooms, status, message) => {
    const project = await withRooms(product(rooms), {});
    expect(await project.rooms("run")).toMatchObject({ status, failure: { message } });
    expect(await project.rooms("status")).toMatchObject({ state: "failed", failure: { message } });
    expect(project.models.requests).toEqual([]);
  });
});
