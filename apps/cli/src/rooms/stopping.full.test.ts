import { describe, expect, test } from "vitest";
import { content, scenario, sh, withRooms } from "./fixtures/rooms.ts";

const TWO = {
  "README.md": "Docs.",
  "qa/scenarios/01_thing.md": scenario(),
  "qa/scenarios/02_other.md": scenario("Do another."),
};

describe.runIf(process.platform === "linux")("a run", () => {
  test("in the background runs rooms at once, and can be watched and cancelled", async () => {
    const project = await withRooms(TWO, {
      *newcomer({ prompt }) {
        if (prompt.includes("another")) yield sh("sleep 600");
      },
      judge: content,
    });
    project.write({ "qa/scenarios/00_slow.md": scenario("Do yet another.") });
    expect(await project.rooms("run", "0", "1", "--background")).toMatchObject({
      type: "started",
      run: 1,
    });
    const watching = project.rooms("watch");
    const phases = async () => (await project.rooms("status")).rooms.map(({ phase }) => phase);
    await expect.poll(phases, { timeout: 90_000, interval: 500 }).toEqual(["room", "ended"]);
    expect(await project.rooms("run")).toMatchObject({
      status: 2,
      failure: { message: "Run 1 is still running." },
    });

    const ending = { state: "cancelled", rooms: [{ outcome: "cancelled" }, { outcome: "done" }] };
    expect(await project.rooms("cancel")).toMatchObject({ status: 0, ...ending });
    expect(await watching).toMatchObject({ status: 4, ...ending });
  });

  test("with a wrong key fails its first room and skips the rest", async () => {
    const project = await withRooms(TWO, {}, { OPENAI_COMPATIBLE_API_KEY: "sk-wrong-key" });
    expect(await project.rooms("run", "--parallel", "1")).toMatchObject({
      status: 4,
      rooms: [
        { outcome: "failed", note: expect.stringContaining("OPENAI_COMPATIBLE_API_KEY") },
        { outcome: "skipped" },
      ],
    });
    expect(project.json("findings").run).toBeNull();
  });
});
