import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lexer, walkTokens } from "marked";
import { expect, onTestFinished, test } from "vitest";
import { readManual } from "./read-manual.ts";
import { renderPage } from "./render-page.ts";
import { resolveLink } from "./resolve-link.ts";
import { searchManual } from "./search-manual.ts";

const ROOT = join(import.meta.dirname, "../../../..");
const README =
  "# Tool\n\nSee [A](docs/a.md).\n\n| Page |\n|---|\n| [Z](docs/z.md) |\n| [A](docs/a.md) |";

function manualOf(docs) {
  const root = mkdtempSync(join(tmpdir(), "proctor-manual-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, "docs"));
  writeFileSync(join(root, "README.md"), README);
  for (const [name, text] of Object.entries(docs)) writeFileSync(join(root, "docs", name), text);
  return readManual(root);
}

async function htmlOf(markdown) {
  const manual = await manualOf({ "a.md": markdown, "b.md": "# B", "shot.png": "" });
  return renderPage(manual, manual.pages[1]);
}

test("pages come in the order of the README's table, and then any that it lacks", async () => {
  const { pages } = await manualOf({ "a.md": "# A", "new.md": "# New", "z.md": "# `z`" });
  expect(pages.map(({ title, href }) => `${title} ${href}`)).toEqual([
    "Overview /docs",
    "z /docs/z",
    "A /docs/a",
    "New /docs/new",
  ]);
});

test("headings get GitHub's anchors", async () => {
  const html = await htmlOf("# A\n## A worker's `--base`\n## Twice\n## Twice");
  const ids = [...html.matchAll(/ id="(.*?)"/g)].map(([, id]) => id);
  expect(ids).toEqual(["a", "a-workers---base", "twice", "twice-1"]);
});

test.each([
  ["[b](b.md#part)", '<a class="link" href="/docs/b#part">b</a>'],
  ["[home](../README.md)", '<a class="link" href="/docs">home</a>'],
  ["![A shot](shot.png)", '<img src="/docs/images/shot.png" alt="A shot">'],
  ["[the Action](../action.yml)", "<p>the Action (<code>action.yml</code>)</p>"],
  ["[`action.yml`](../action.yml)", "<p><code>action.yml</code></p>"],
  ["<b>bold</b>", "&#60;b&#62;bold"],
  ["```yaml\nkey: 1 # why\n```", '<span class="text-code-comment">'],
  ["```unheard-of\na < b\n```", "<code>a &#60; b</code>"],
])("%j is shown as %j", async (markdown, html) => {
  expect(await htmlOf(markdown)).toContain(html);
});

test("a search finds the sections with every word, and headings first", async () => {
  const manual = await manualOf({
    "a.md": "# A\nA **flaky** test.\n## Flaky tests\nThey vary.\n## Other\nOnly flaky.",
  });
  expect(searchManual(manual, "Flaky test")).toEqual([
    { href: "/docs/a#flaky-tests", page: "A", heading: "Flaky tests", excerpt: "They vary." },
    { href: "/docs/a", page: "A", heading: null, excerpt: "A flaky test." },
  ]);
});

test("every link in Proctor's own manual leads to a heading, page, image or file", async () => {
  const manual = await readManual(ROOT);
  const places = new Set([
    ...[...manual.images.keys()].map((name) => `/docs/images/${name}`),
    ...manual.pages.flatMap(({ href, sections }) => [
      href,
      ...sections.map(({ anchor }) => `${href}#${anchor}`),
    ]),
  ]);
  const broken = [];
  for (const page of manual.pages) {
    void walkTokens(lexer(page.markdown), ({ type, href: link }) => {
      if ((type !== "link" && type !== "image") || /^(https?|mailto):/.test(link)) return;
      const { href, file } = resolveLink(manual, page.file, link);
      const exists = file
        ? existsSync(join(ROOT, file))
        : places.has(href.replace(/^#/, `${page.href}#`));
      if (!exists) broken.push(`${page.file}: ${link}`);
    });
  }
  expect(broken).toEqual([]);
});
