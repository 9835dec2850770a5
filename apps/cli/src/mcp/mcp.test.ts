import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { CLI_PROGRAM } from "../job/proctor-files.ts";
import { FREE, block, edit, pythonProject, repairing } from "../repair/fixtures/repairing.ts";

const TASK = "proctor-tasks/PARKING.yaml";
const TESTS =
  "from parking import fee\n\n# criterion 1\ndef test_ten_is_free_okapi():\n    assert fee(10) == 0\n";

async function connect() {
  const { project, models } = await repairing(pythonProject([FREE]), {
    tests: [block(TESTS)],
    coder: [edit("    if minutes < 10:", "    if minutes <= 10:")],
  });
  project.commit();
  const client = new Client({ name: "test", version: "1" });
  const args = [CLI_PROGRAM, "mcp", "--root", project.root];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      env: { ...process.env, ...models.env },
    }),
  );
  onTestFinished(() => client.close());
  async function call(name, input = {}) {
    const { content, isError } = await client.callTool(
      { name, arguments: input },
      { timeout: 120_000 },
    );
    expect(content[0].text).not.toMatch(/zebra|okapi|costs nothing/);
    return { text: content[0].text, isError };
  }
  return { project, client, call };
}

test("an agent's client can score, ask, check and list findings, and a path is never a flag", async () => {
  const { project, client, call } = await connect();
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    "score",
    "questions",
    "check",
    "validate",
    "repair",
    "findings",
  ]);
  expect((await call("score", { paths: ["parking.py"] })).text).toMatch(
    /^parking.py:2 in fee[^]*Score \d/,
  );
  expect((await call("questions")).text).toContain("What should `fee(");
  expect(await call("score", { paths: ["--html=stolen.html"] })).toMatchObject({ isError: true });
  expect((await call("findings")).text).toContain("No room has been judged");

  project.write({
    "tests/test_parking.py": project.files["tests/test_parking.py"].replace("== 300", "> 0"),
  });
  expect(await call("check", { gates: ["policy"] })).toEqual({
    isError: false,
    text: expect.stringContaining("Failed policy"),
  });
});

test.runIf(process.platform === "linux")(
  "validate and repair give no criterion, even of a task that cannot be read",
  async () => {
    const { project, call } = await connect();
    expect((await call("validate")).text).toContain(
      `${TASK}: 1 answer, and 0 questions still open.`,
    );
    expect((await call("repair", { path: "parking.py" })).text).toMatch(
      /repaired, with 0 tests still failing[^]*\+ {4}if minutes <= 10:/,
    );

    project.write({ [TASK]: `${project.files[TASK]}\n${FREE}: [\n` });
    expect((await call("validate", { path: TASK })).text).toMatch(/error on line \d/);
    expect(await call("repair", { path: TASK })).toMatchObject({
      isError: true,
      text: expect.stringContaining("ask the user"),
    });
  },
);
