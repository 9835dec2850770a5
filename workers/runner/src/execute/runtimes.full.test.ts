import { hasDocker } from "@proctor/sandbox/testing";
import { describe, expect, test, vi } from "vitest";
import { repository, temporaryFolder } from "../checkout/fixtures/repositories.ts";
import { containerSandboxes, score, verdictsIn } from "./fixtures/score-source.ts";

vi.setConfig({ testTimeout: 900_000 });

const python = (folder, check, files) => ({
  ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text])),
  [`${folder}/sums.py`]: "def add(a, b):\n    return a + b\n",
  [`${folder}/test_sums.py`]: `import os, sys\nfrom sums import add\n\ndef test_it():\n    assert ${check} and add(2, 3) == 5\n`,
});

const node = (major, manifest) => ({
  "web/package.json": {
    name: "web",
    type: "module",
    devDependencies: { vitest: "3" },
    ...manifest,
  },
  "web/sums.js": "export const add = (a, b) => a + b;\n",
  "web/sums.test.js": `import { expect, test } from "vitest";\nimport { add } from "./sums.js";
test("adds", () => expect([parseInt(process.versions.node), add(2, 3)]).toEqual([${major}, 5]));`,
});

function expectCaught({ report, failure }, files) {
  expect(failure).toBeUndefined();
  expect(report.proctor.projects.flatMap((project) => project.failure ?? [])).toEqual([]);
  for (const file of files) expect(verdictsIn(report, file), file).toMatchObject({ "-": "Killed" });
}

describe.runIf(hasDocker)("in containers", () => {
  test("each project's tests run on the Python or Node that it asks for", async () => {
    const sandboxes = await containerSandboxes(temporaryFolder());
    const source = repository({
      ...python("old", "sys.version_info[:2] == (3, 8)", {
        ".python-version": "3.8",
        "requirements.txt": "",
      }),
      ...python("middle", "sys.version_info[:2] == (3, 9)", {
        ".tool-versions": "python 3.9",
        "requirements.txt": "",
      }),
      ...python("new", "sys.version_info[:2] == (3, 13)", {
        "pyproject.toml": '[tool.poetry]\npackage-mode = false\ndependencies.python = "^3.13"',
      }),
      ...node(18, { engines: { node: "18.x" } }),
    });
    expectCaught(await score(source, { sandboxes }), [
      "old/sums.py",
      "middle/sums.py",
      "new/sums.py",
      "web/sums.js",
    ]);
  });

  test.each(["npm@11.0.0", "pnpm@10.4.1", "yarn@1.22.22", "yarn@4.5.0"])(
    "%s installs through the proxy, and its second install reuses the verdicts",
    async (packageManager) => {
      const sandboxes = await containerSandboxes(temporaryFolder());
      const source = repository({ ...node(24, { packageManager }), ".gitignore": ".yarn\n" });
      const first = await score(source, { sandboxes });
      expectCaught(first, ["web/sums.js"]);
      const { report } = await score(source, {
        sandboxes,
        inputs: { verdictLines: first.verdicts.lines },
      });
      expect(report.proctor.reused).toBe(report.files["web/sums.js"].mutants.length);
    },
  );

  test("with one setting, installing and scoring happen under gVisor", async () => {
    const sandboxes = await containerSandboxes(temporaryFolder(), {
      PROCTOR_SANDBOX_RUNTIME: "runsc",
    });
    const source = repository(
      python("api", "'gVisor' in os.popen('dmesg').read()", { "requirements.txt": "six" }),
    );
    expectCaught(await score(source, { sandboxes }), ["api/sums.py"]);
  });
});
