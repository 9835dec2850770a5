import GithubSlugger from "github-slugger";
import { Marked, Renderer, type MarkedToken, type RendererObject } from "marked";
import { highlightSnippet, type Token } from "../source/highlight.ts";
import type { Manual, ManualPage } from "./read-manual.ts";
import { resolveLink } from "./resolve-link.ts";
import { plainText } from "./sections.ts";

const SHORT_CELL = 40;

const rendered = new WeakMap<ManualPage, Promise<string>>();

/** A page as HTML. Markup in its Markdown is shown as text. */
export function renderPage(manual: Manual, page: ManualPage): Promise<string> {
  const html = rendered.get(page) ?? render(manual, page);
  rendered.set(page, html);
  return html;
}

function render(manual: Manual, { file, markdown }: ManualPage): Promise<string> {
  const slugger = new GithubSlugger();
  const coloured = new Map<object, Token[][]>();
  let tables = 0;

  const renderer: RendererObject = {
    html: ({ text }) => (text.startsWith("<!--") ? "" : escaped(text)),
    heading({ tokens, depth }) {
      const text = plainText(tokens);
      const id = escaped(slugger.slug(text));
      const anchor = `<a class="anchor" href="#${id}" aria-label="Link to ${escaped(text)}">#</a>`;
      const heading = `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>`;
      return `<div class="heading">${heading}${depth > 1 ? anchor : ""}</div>`;
    },
    code(token) {
      const lines = coloured.get(token)?.map((line) => line.map(span).join("")) ?? [];
      return `<pre tabindex="0"><code>${lines.join("\n")}</code></pre>`;
    },
    table(token) {
      tables += 1;
      const table = Renderer.prototype.table
        .call(this, token)
        .replaceAll(/<th[^>]*><\/th>/g, "<td></td>");
      const isWordy =
        token.header.length > 2 && token.rows.flat().some(({ text }) => text.length > SHORT_CELL);
      return `<div class="scroller ${isWordy ? "wordy" : ""}" role="region" aria-label="Table ${tables}" tabindex="0">${table}</div>`;
    },
    link({ href, tokens }) {
      const [target, label] = [resolveLink(manual, file, href), this.parser.parseInline(tokens)];
      if ("href" in target) return `<a class="link" href="${escaped(target.href)}">${label}</a>`;
      const isNamed = plainText(tokens).includes(target.file);
      return isNamed ? label : `${label} (<code>${escaped(target.file)}</code>)`;
    },
    image({ href, text }) {
      const target = resolveLink(manual, file, href);
      // The content security policy would refuse another site's image.
      if (!("href" in target) || !target.href.startsWith("/")) return escaped(text);
      return `<img src="${escaped(target.href)}" alt="${escaped(text)}">`;
    },
  };

  async function colour(token: MarkedToken): Promise<void> {
    if (token.type !== "code") return;
    coloured.set(token, await highlightSnippet(token.text, token.lang ?? "text"));
  }

  const marked = new Marked({
    async: true,
    renderer,
    walkTokens: (token) => colour(token as MarkedToken),
  });
  return marked.parse(markdown, { async: true });
}

function span({ text, className }: Token): string {
  return className ? `<span class="${className}">${escaped(text)}</span>` : escaped(text);
}

function escaped(text: string): string {
  return text.replaceAll(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
