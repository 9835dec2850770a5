import { marked } from "marked";

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
pre { padding: 0.75rem; border: 1px solid GrayText; border-radius: 0.5rem; white-space: pre-wrap; }`;

/** One file with no script. The Markdown is Proctor's own, which holds a project's text only as code. */
export function reportPage(title: string, markdown: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
<main>${marked.parse(markdown, { async: false })}</main>
</html>
`;
}
