import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pageEvidenceSchema } from "@proctor/core";
import { describe, expect, onTestFinished, test } from "vitest";
import { zipOf } from "../../testing/fixtures/zip.ts";
import { domElements } from "./dom-elements.ts";
import { readPage } from "./read-page.ts";
import { readTrace } from "./read-trace.ts";
import { readZip } from "./read-zip.ts";
import { isSameSite } from "./same-site.ts";

const SITE = "https://www.shop.test";
const frame = (html, more) => ({
  type: "frame-snapshot",
  snapshot: { frameId: "a", frameUrl: `${SITE}/cart?token=1`, isMainFrame: true, html, ...more },
});
const zipped = (...lines) =>
  zipOf({ "0.trace": [frame(["HTML"]), ...lines].map((it) => JSON.stringify(it)).join("\n") });
const traced = (...lines) => pageEvidenceSchema.parse(readTrace(zipped(...lines)));

describe("a zip", () => {
  test.each([true, false])(
    "gives the wanted files, up to a size in all (deflated: %s)",
    (isDeflated) => {
      const zip = zipOf(
        { a: "a".repeat(50), b: "b".repeat(500), c: "c".repeat(50) },
        { isDeflated },
      );
      const read = (most) => [...readZip(zip, (name) => name !== "b", most)].join(" ");
      expect(read(100)).toBe(`a,${"a".repeat(50)} c,${"c".repeat(50)}`);
      expect(() => read(99)).toThrow("It holds too much.");
    },
  );

  test("is told from other files", () => {
    expect(() => readZip(Buffer.from("text"), () => true, 9)).toThrow("It is not a zip file.");
    expect(readZip(zipOf({ a: "" }), () => false, 9).size).toBe(0);
  });
});

test.each([
  ["https://api.shop.test/a", "http://www.shop.test:8080", true],
  ["https://maps.test", "https://shop.test", false],
  ["http://127.0.0.1:3000", "http://web", true],
  ["http://shop.localhost", "http://[::1]", true],
  ["https://shop.test", "http://localhost", false],
  ["no address", "https://shop.test", true],
  ["https://shop.test", "https://shop.example", false],
  ["http://0.0.0.0", "http://localhost", true],
  ["https://localhost.test", "http://localhost", false],
  ["https://shop.test", undefined, true],
])("%s and %s are one site: %s", (one, other, expected) => {
  expect(isSameSite(one, other)).toBe(expected);
});

describe("a trace", () => {
  test("gives the last page's address with no query, and its elements", () => {
    const page = traced(
      frame(["A", {}, "Old"], { frameId: "b" }),
      frame(["BUTTON", {}, "Pay"]),
      frame(["A", {}, "Advert"], { isMainFrame: false, frameUrl: "https://ads.test" }),
    );
    expect(page).toMatchObject({
      isTraced: true,
      url: `${SITE}/cart`,
      elements: [{ text: "Pay" }],
    });
    expect(traced(frame([], { frameUrl: "about:blank" })).url).toBeUndefined();
  });

  test("gives the site's own exceptions and logged errors, each once", () => {
    const thrown = (error) => ({
      type: "event",
      method: "pageError",
      params: { error: { error } },
    });
    const logged = (text, messageType = "error") => ({ type: "console", messageType, text });
    const own = {
      name: "TypeError",
      message: "No",
      stack: `See https://docs.test\n  at ${SITE}/a.js`,
    };
    const page = traced(
      ...[own, own, { message: "Theirs", stack: "E\n  at https://ads.test/a.js" }, undefined].map(
        thrown,
      ),
      logged("Bad"),
      logged("Bad"),
      logged("Fine", "log"),
      logged("Failed to load resource: 404"),
    );
    expect(page.exceptions).toEqual(["TypeError: No", "Error: a value was thrown"]);
    expect(page.consoleErrors).toEqual(["Bad"]);
  });

  test("gives the locators that found their element", () => {
    const call = (callId, message, error) => [
      { type: "log", callId, message },
      { type: "after", callId, error },
    ];
    const page = traced(
      ...call("1", "waiting for getByText('Cart')"),
      ...call("2", "waiting for getByText('Pay')", { message: "Timeout" }),
      ...call("3", "waiting for element to be stable"),
      ...call("4", "resolved to getByText('Other')"),
    );
    expect(page.usedLocators).toEqual(["getByText('Cart')"]);
  });

  const asked = (url, status, { _failureText, ...more } = {}) => ({
    type: "resource-snapshot",
    snapshot: { request: { method: "GET", url }, response: { status, _failureText }, ...more },
  });

  test("gives the site's failed requests, worst first, less pictures and those given up", () => {
    const { requests } = traced(
      asked(`${SITE}/moved`, 399),
      asked(`${SITE}/bad?token=1`, 400, { _resourceType: "document" }),
      asked(`${SITE}/reset`, -1, { _failureText: "RESET", _wasAborted: true }),
      asked(`${SITE}/due`, 500, { _wasFulfilled: true }),
      asked(`${SITE}/left`, -1, { _failureText: "net::ERR_ABORTED" }),
      asked(`${SITE}/photo`, 404, { _resourceType: "image" }),
      asked(`${SITE}/favicon.ico?1`, 404),
      asked("https://ads.test/a", 500),
    );
    const usual = { method: "GET", isDocument: false, isMocked: true };
    expect(requests).toEqual([
      { ...usual, url: `${SITE}/due`, status: 500 },
      { ...usual, url: `${SITE}/bad`, status: 400, isDocument: true, isMocked: false },
      { ...usual, url: `${SITE}/reset`, status: 0, failure: "RESET" },
    ]);
  });

  test("is read from the browser's files, past a line that is cut short", () => {
    const line = (path) => `${JSON.stringify(asked(`${SITE}/${path}`, 500))}\n{"type":`;
    const names = ["0.network", "test.trace", "resources/a.trace", "0.stacks"];
    const { requests } = readTrace(zipOf(Object.fromEntries(names.map((it) => [it, line(it)]))));
    expect(requests).toMatchObject([{ url: `${SITE}/0.network` }]);
  });
});

describe("a page's elements", () => {
  test("are told by whole names, and keep ten handles and 100 letters", () => {
    const alike = [
      ["AREA", { width: 1, ids: 1 }],
      ["META"],
      ["HEADER", { alt: "a" }],
      ["THEAD", { alt: "b" }],
    ];
    expect(domElements([["P", {}, ...alike]]).map(({ tag }) => tag)).toEqual(["header", "thead"]);
    const many = Object.fromEntries(
      Array.from({ length: 11 }, (_, at) => [`data-test${at}`, "a".repeat(300)]),
    );
    const [{ attributes, text }] = domElements([["P", many, "a".repeat(101)]]);
    expect([Object.values(attributes).map(({ length }) => length), text.length]).toEqual([
      Array(10).fill(200),
      100,
    ]);
  });
  test("are its controls and what has a handle, with those of only a class last", () => {
    const body = [
      "BODY",
      {},
      ["DIV", { class: "box" }, "Box"],
      ["BUTTON", { class: "big", style: "a" }, " Pay\n  ", ["B", {}, "now "]],
      ["P", { "data-testid": "due", class: "a" }, "30", ["SCRIPT", { id: "a" }, "run()"]],
      ["INPUT"],
    ];
    expect(domElements([body])).toEqual([
      { tag: "button", attributes: { class: "big" }, text: "Pay now" },
      { tag: "p", attributes: { "data-testid": "due", class: "a" }, text: "30" },
      { tag: "input", attributes: {}, text: "" },
      { tag: "div", attributes: { class: "box" }, text: "Box" },
    ]);
  });

  test("may be nodes of earlier snapshots, and one that is its own node ends", () => {
    const first = ["BODY", {}, ["A", {}, "Gone"], ["A", {}, "Kept"]];
    const second = ["BODY", {}, [[1, 3]], ["BUTTON", {}, [[1, 0]]]];
    const last = ["BODY", {}, [[1, 1]], [[0, 9]]];
    expect(domElements([first, second, last]).map(({ text }) => text)).toEqual(["Kept", "Gone"]);
    expect(domElements([["P", {}, [[0, 0]]]])).toEqual([]);
  });
});

describe("a failure's attachments", () => {
  const yaml = (text) => `\r\n\`\`\`yaml\r\n${text}\r\n\`\`\`\r\n`;
  const CONTEXT = `# Error${yaml("- a")}${yaml('- button "Pay" [active] [ref=e2]')}\n# Test source\n${yaml("- b")}`;
  const SNAPSHOT = '- button "Pay"';

  test.each([
    [
      "both",
      { "trace.zip": zipped(), "error-context.md": CONTEXT },
      { isTraced: true, snapshot: SNAPSHOT },
    ],
    [
      "a damaged trace",
      { "trace.zip": "PK", "error-context.md": CONTEXT },
      { isTraced: false, snapshot: SNAPSHOT },
    ],
    ["no snapshot", { "trace.zip": zipped(), "error-context.md": "# Error" }, { isTraced: true }],
    ["neither", { "trace.zip/a": "" }, {}],
  ])("are found beside a report from another machine: %s", async (_, files, expected) => {
    const root = mkdtempSync(join(tmpdir(), "attachments-"));
    onTestFinished(() => rmSync(root, { recursive: true }));
    for (const [name, content] of Object.entries(files)) {
      const path = join(root, "test-results/pay", name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
    const named = ["trace.zip", "error-context.md", "video.webm"].map(
      (it) => `D:\\ci\\test-results\\pay\\${it}`,
    );
    for (const folder of [root, join(root, "reports")]) {
      const { isTraced, snapshot } = (await readPage(named, folder)) ?? {};
      expect({ isTraced, snapshot }).toEqual(expected);
    }
  });
});
