import { markup } from "./markup.ts";

export const styles = markup`<style>
:root { color-scheme: light dark; --page: #fff; --panel: #f6f8fa; --rule: #d1d9e0; --text: #1f2328;
  --quiet: #59636e; --accent: #4f46e5; --missed: #b4232c; --tint: #ffefee; --caught: #1a7f37;
  --keyword: #7d35c9; --string: #0a3069; --constant: #0550ae; --function: #8a4600; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0d1117; --panel: #151b23; --rule: #3d444d; --text: #e6edf3; --quiet: #9ba4ae;
    --accent: #a5b4fc; --missed: #ff8d85; --tint: #301a1e; --caught: #3fb950; --keyword: #d2a8ff;
    --string: #a5d6ff; --constant: #79c0ff; --function: #ffb872; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif;
  overflow-wrap: anywhere; }
main { max-width: 64rem; margin: auto; padding: 1.5rem 1rem 4rem; }
h1 { margin: 0; font-size: 2rem; }
h2 { margin: 2rem 0 .5rem; font-size: 1.1rem; }
p { margin: .4rem 0; }
a { color: var(--accent); }
ol, ul { margin: .4rem 0; padding-left: 1.5rem; }
li { margin: .25rem 0; }
code, pre, small, .line::before { font: 13px/1.55 ui-monospace, Menlo, Consolas, monospace; }
summary { cursor: pointer; }
small, .quiet, .comment, del { color: var(--quiet); }
del, ins { text-decoration: none; }
.bar { height: .5rem; margin: .75rem 0; border-radius: .25rem; background: var(--missed); overflow: hidden; }
.bar div { height: 100%; background: var(--caught); }
.file { margin: .5rem 0; border: 1px solid var(--rule); border-radius: .4rem; overflow: clip; }
.file > summary, p.file { padding: .5rem .75rem; background: var(--panel); }
.file > summary { position: sticky; top: 0; }
.file .quiet { margin-left: .5rem; }
.line { display: flex; }
.line::before { content: attr(data-line); flex: 0 0 3.4rem; padding-right: .75rem; box-sizing: border-box;
  color: var(--quiet); text-align: right; white-space: nowrap; }
.line code { min-width: 0; white-space: pre-wrap; tab-size: 4; }
.line.missed { background: var(--tint); }
.line.missed::before { content: "× " attr(data-line); color: var(--missed); }
.fold > summary { padding: .15rem .75rem; background: var(--panel); color: var(--quiet); font-size: 13px; }
.fault { margin: .4rem .75rem .6rem 3.4rem; padding: .3rem .75rem .5rem; border: 1px solid var(--rule);
  border-left: 3px solid var(--missed); border-radius: .3rem; font-size: 14px; scroll-margin-top: 9rem; }
.fault:target { outline: 2px solid var(--accent); }
.fault strong { color: var(--missed); }
.fault pre { margin: .3rem 0; padding: .3rem .5rem; background: var(--panel); white-space: pre-wrap; }
.keyword { color: var(--keyword); }
.string { color: var(--string); }
.constant { color: var(--constant); }
.function { color: var(--function); }
@media (max-width: 40rem) { .fault { margin-inline: .4rem; } main { padding-inline: .6rem; } }
</style>`;
