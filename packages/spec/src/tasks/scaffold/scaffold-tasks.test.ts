import { parseConfig } from "@proctor/core";
import { sampleProject } from "@proctor/score/testing";
import { expect, test } from "vitest";
import { scaffoldTasks } from "./scaffold-tasks.ts";

test("where the search had no time, it asks in words and says what would help", async () => {
  const { root } = sampleProject({
    "adult.py": "def is_adult(age):\n    return age >= 18\n",
    "test_adult.py":
      "from adult import is_adult\n\ndef test_ages():\n    assert is_adult(40) and not is_adult(5)\n",
  });
  const { signal } = new AbortController();
  const context = { root, config: parseConfig(""), workers: 1, onProgress() {}, signal };

  const { tasks, notes } = await scaffoldTasks({ path: "adult.py", budgetSeconds: 0 }, context);

  expect(tasks).toMatchObject([{ added: { questions: 0, openQuestions: 1 } }]);
  expect(notes).toEqual([
    "The search for options ran out of time for 2 missed faults. A higher --budget may find more.",
  ]);
});
