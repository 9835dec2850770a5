import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import tls from "node:tls";
import { issueCertificate } from "@proctor/sandbox";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  commit,
  git,
  localSandboxes,
  repository,
  temporaryFolder,
  writeFiles,
} from "../checkout/fixtures/repositories.ts";
import { score } from "./fixtures/score-source.ts";

vi.setConfig({ testTimeout: 300_000 });

const SUMS = {
  "sums.py": "def add(a, b):\n    return a + b\n",
  "test_sums.py": "from sums import add\n\n\ndef test_it():\n    assert add(2, 3) == 5\n",
};
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const AUTHORIZATION = `Basic ${btoa("ci:the-index-password")}`;
const WHEEL = "acme_rates-1.0-py3-none-any.whl";

/** A simple index over TLS, which gives its one wheel only to those who sign in. */
async function privateIndex() {
  const cwd = writeFiles(temporaryFolder(), {
    "acme_rates.py": "RATE = 5\n",
    "acme_rates-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: acme-rates\nVersion: 1.0\n",
    "acme_rates-1.0.dist-info/WHEEL":
      "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "acme_rates-1.0.dist-info/RECORD": "",
  });
  const zip = ["-m", "zipfile", "-c", WHEEL, "acme_rates.py", "acme_rates-1.0.dist-info"];
  execFileSync(process.env.TEST_PYTHON, zip, { cwd });
  const pages = {
    "/team/simple/acme-rates/": `<a href="/team/files/${WHEEL}">${WHEEL}</a>`,
    [`/team/files/${WHEEL}`]: readFileSync(join(cwd, WHEEL)),
  };
  const { authority, ...identity } = await issueCertificate(["localhost"]);
  const server = createServer(identity, ({ url, headers }, response) => {
    if (headers.authorization !== AUTHORIZATION) return response.writeHead(401).end();
    return response
      .writeHead(pages[url] ? 200 : 404, { "content-type": "text/html" })
      .end(pages[url]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const usual = tls.getCACertificates("default");
  tls.setDefaultCACertificates([...usual, authority]);
  onTestFinished(() => {
    tls.setDefaultCACertificates(usual);
    server.close();
  });
  return `https://localhost:${server.address().port}/team/simple/`;
}

test("a private Python package is installed over TLS, and wrong credentials name the registry", async () => {
  const url = await privateIndex();
  const source = repository({
    ...SUMS,
    "requirements.txt": `--extra-index-url ${url}\nacme-rates\npytest\n`,
    "test_rate.py": "import acme_rates\n\n\ndef test_rate():\n    assert acme_rates.RATE == 5\n",
  });
  const sandboxes = await localSandboxes();
  const scoreWith = (authorization) =>
    score(source, {
      sandboxes,
      readRegistries: async () => [{ kind: "python", url, scopes: [], authorization }],
    });

  expect((await scoreWith("Basic d3Jvbmc=")).failure).toMatchObject({
    kind: "registry-refused",
    message: expect.stringContaining(new URL(url).host),
    advice: expect.stringContaining(`stored for ${url}`),
  });
  const { failure, report } = await scoreWith(AUTHORIZATION);
  expect(failure).toBeUndefined();
  expect(Object.keys(report.testFiles)).toContain("test_rate.py");
});

test("a project that cannot be installed is unscored for that reason, while another reports", async () => {
  const { report, notes } = await score(
    repository({
      ...under("api", { ...SUMS, "requirements.txt": "pytest\n" }),
      ...under("old", { ...SUMS, "requirements.txt": "./absent.whl\n" }),
    }),
  );
  expect(report.proctor.projects).toMatchObject([
    { directory: "api", state: "scored" },
    { directory: "old", state: "unscored", failure: { kind: "install-failed" } },
  ]);
  expect(notes.detection.projects.map(({ command }) => command)).toEqual([
    "cd api && python -m pytest",
    "cd old && python -m pytest",
  ]);
  expect(notes.churn.get("api/sums.py")).toBe(1);
});

test("runs of one commit share its install, a draft's included, and another commit's does not", async () => {
  const install = "sleep 3; echo $RANDOM$RANDOM > made";
  const source = repository({ ...SUMS, "proctor.yaml": { install, setup: "cat made; false" } });
  const sandboxes = await localSandboxes();
  const made = async (job) =>
    (
      await score(source, { sandboxes, job: { defaultBranch: "trunk", ...job } })
    ).failure.details.slice(1);
  const [first] = await made();
  const draft = JSON.stringify({ install, setup: "cat made; echo drafted; false" });
  expect([await made(), await made({ draft })]).toEqual([[first], [first, "drafted"]]);
  commit(source, { "README.md": "" });
  expect(await made()).not.toEqual([first]);
});

test("submodules and Git LFS are named where they may be the cause", async () => {
  const source = repository({
    ...SUMS,
    "test_shared.py": "import shared.rates\n",
    ".gitmodules": '[submodule "shared"]\r\n\tpath = shared\r\n\turl = ../shared.git\r\n',
    ".gitattributes": "# Large\n*.parquet filter=lfs diff=lfs merge=lfs -text\n",
  });
  git(source, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},shared`);
  git(source, "commit", "--message", "Add the submodule");
  const { failure } = await score(source);
  expect(failure.details.slice(0, 2)).toEqual([
    "Submodules are not fetched, so these folders are empty: shared",
    "Git LFS files are not fetched, so these hold only pointers: *.parquet",
  ]);
});
