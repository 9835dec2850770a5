import { sampleProject } from "@proctor/score/testing";
import { expect, test } from "vitest";
import { withChange } from "../change/with-change.ts";
import { check } from "../check.ts";
import { TESTS } from "../testing/fixtures/scripted-check.ts";
import { directJobs, folderWorkspaces } from "../workspace/folder-workspaces.ts";

test("with pytest, an easier input loses the faults that only the old input caught", async () => {
  const project = sampleProject({
    ".gitignore": ".venv\n",
    "fees.py":
      "def is_free(total):\n    return total >= 50  # Bound\n\ndef is_far(miles):\n    return miles > 9\n",
    [TESTS]: `
      from fees import is_far, is_free

      def test_free():
          assert is_free(50) is True

      def test_far():
          assert is_far(9) is False`,
  });
  project.commit();
  project.write({ [TESTS]: project.files[TESTS].replace("(50)", "(80)") });
  const messages = [];
  const context = {
    root: project.root,
    onProgress: ({ message }) => messages.push(message),
    signal: new AbortController().signal,
  };
  const open = folderWorkspaces(project.root, directJobs({ ...context, workers: 1 }));
  const { gates, findings } = await withChange(context, (change) =>
    check({ ...context, change, open, gates: ["strength"] }),
  );
  const lost = { rule: "fault-now-missed", file: "fees.py", line: 2 };
  expect(findings).toMatchObject([
    { ...lost, before: "return total >= 50  # Bound", after: "return total > 50  # Bound" },
    { ...lost, after: "return total >= 51  # Bound" },
  ]);
  expect(gates).toMatchObject([
    { summary: expect.stringMatching(/^(\d) of \1 faults/), missing: [] },
  ]);
  expect(messages).toContain("Confirming by a real edit, 2 of 2");
});
