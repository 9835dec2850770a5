import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { HealthNotices } from "./health-notices.tsx";

const healthy = { ok: true, database: true, queue: true, worker: true };
const render = (health) =>
  renderToStaticMarkup(<HealthNotices health={{ ...healthy, ...health }} />);

test("a sandboxed worker needs no notice", () => {
  expect(render({ sandbox: { status: "sandboxed" } })).toBe("");
});

test("a missing sandbox is shown with its reason and the opt-in", () => {
  const html = render({ sandbox: { status: "unavailable", reason: "bwrap was not found." } });
  expect(html).toContain("No sandbox is available");
  expect(html).toContain("bwrap was not found.");
  expect(html).toContain("PROCTOR_ALLOW_UNSANDBOXED=1");
});

test("running unsandboxed is warned of", () => {
  expect(render({ sandbox: { status: "unsandboxed" } })).toContain("Runs are not sandboxed.");
});

test("a stopped worker and a stopped queue are told apart", () => {
  expect(render({ worker: false, sandbox: null })).toContain("No worker is running.");
  expect(render({ queue: false, worker: false, sandbox: null })).toContain("The queue cannot");
});
