export function page(title: string, body = ""): Response {
  const html = `<!doctype html>
    <html lang="en">
      <head><meta charset="utf-8"><title>${escapeHtml(title)}</title></head>
      <body><main><h1>${escapeHtml(title)}</h1>${body}</main></body>
    </html>`;
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Parameters that are null are left out. */
export function redirect(target: string, parameters: Record<string, string | null>): Response {
  const url = new URL(target);
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== null) url.searchParams.set(name, value);
  }
  return new Response(null, { status: 302, headers: { Location: url.href } });
}
