import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checking } from "./check/fixtures/checking.ts";

// These files are never made again. A later release adds its own beside them.
test.each(["0.1.0"])("what %s kept under .proctor opens whole", (release) => {
  const files = JSON.parse(
    readFileSync(new URL(`fixtures/stored-${release}.json`, import.meta.url), "utf8"),
  );
  const { json, proctor } = checking(files);

  const [task] = json("validate", "parking.py").tasks;
  expect(task.entries.map(({ state }) => state)).toEqual(["answered", "todo", "todo"]);
  expect(proctor("explain", "parking.py", "--prompts").stdout).toMatch(
    /minutes <= 10[^]*No criterion reached the coder/,
  );

  const analysis = Object.keys(files).find((path) => path.startsWith(".proctor/analyses/"));
  expect(json("check", "--gates", "policy", "--analysis", analysis).verdict).toBe("passed");

  expect(json("findings").new).toMatchObject([{ id: "c52f1ec51c27b898", title: "Vague" }]);
  expect(json("rooms", "status")).toMatchObject({ state: "done", rooms: [{ outcome: "done" }] });
  if (process.platform === "linux")
    expect(json("rooms", "replay").problems).toMatchObject([{ reproduced: "yes" }]);
});
