import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { example } from "./fixtures/rooms.ts";

describe.runIf(process.platform === "linux")("the examples", () => {
  test.each(["skill", "terminal", "web"])(
    "mending the %s example's docs makes its finding gone, and reverting makes it back, in other words",
    async (name) => {
      const project = await example(name);
      const first = await project.rooms("run");
      expect(first.rooms.map(({ outcome, note }) => note ?? outcome)).toEqual(
        first.rooms.map(() => "done"),
      );
      const [found] = first.findings;
      expect(project.states()).toEqual({ new: [found.id] });
      const evidence = first.rooms.flatMap(({ problems }) => problems).flatMap((it) => it.evidence);
      expect(evidence.map(({ doubt }) => doubt)).toEqual(evidence.map(() => null));
      await SEEN[name](first, project);

      project.mend();
      expect((await project.rooms("run")).status).toBe(0);
      expect(project.states()).toEqual({ gone: [found.id] });

      project.revert();
      const third = await project.rooms("run");
      expect(project.states()).toEqual({ back: [found.id] });
      expect(third.findings[0].title).not.toBe(found.title);
      expect(project.changes()).toBe("");
    },
  );
});

/** What the first run of each must show. */
const SEEN = {
  skill({ rooms, findings }, project) {
    expect(rooms.map(({ reply }) => reply)).toEqual([
      "It comes to 0.00 hours.",
      "It comes to 0.00 hours.",
    ]);
    expect(findings[0].sightings.map(({ room }) => room)).toEqual([
      "01_month_total",
      "02_bill_a_client",
    ]);
    expect(project.models.requests[0].instructions).toContain("timesheet: Totals the hours");
    expect(project.record(1, "findings.json")).toMatchObject([
      { id: findings[0].id, state: "new", severity: "high", kind: "docs", run: 1 },
      { id: findings[0].id, must: "The reply gives 7.25 hours.", room: "02_bill_a_client" },
    ]);
  },

  async terminal({ rooms: [room] }, project) {
    expect(room.steps[1].screen).toMatchObject({
      text: "Chores (3)\n\n[ ] Post the parcel\n[ ] Water the plants\n[ ] Descale the kettle",
      highlights: [
        { row: 0, styles: ["bold"] },
        { row: 2, from: 0, to: 19, styles: ["inverse"] },
      ],
    });
    expect(room.steps[3].output).toBe("It has exited, with code 0.");
    // The live check deletes another chore, which is not laid at the room's door.
    expect(room.steps[6].screen.text).toContain("Chores (1)");
    expect(room.steps[8].output).toBe("[ ] Post the parcel\n[ ] Descale the kettle\n[Exit code 0]");
    expect(room.changes).toMatchObject([{ path: "~/chores.txt", change: "changed" }]);
    expect(room.results.map(({ result }) => result)).toEqual(["broken", "broken"]);
    expect(project.read(".proctor/rooms/1/FINDINGS.md")).toContain(
      "bundle/MANUAL.md:11: `` Press `d` to mark ``",
    );

    const asked = project.models.requests.length;
    const replay = await project.rooms("replay", "1");
    expect(replay.steps.map(({ isSame }) => isSame)).toEqual(room.steps.map(() => true));
    expect(replay.problems).toMatchObject([{ reproduced: "yes" }]);
    expect(project.models.requests).toHaveLength(asked);
  },

  web({ rooms: [room] }, project) {
    expect(room.steps[0]).toMatchObject({ phase: "scene", screen: { path: "/" } });
    expect(room.steps[0].screen.text).toContain("Card 102, since 2023");
    expect(room.guesses).toEqual(["Where is Export? Guessed: It was removed."]);
    const name = room.steps[0].screen.image.slice(0, 16);
    const image = readFileSync(join(project.root, `.proctor/rooms/1/screens/${name}.jpg`));
    expect(image.subarray(0, 3).toString("hex")).toBe("ffd8ff");
    expect(image.length).toBeGreaterThan(5000);
  },
};
