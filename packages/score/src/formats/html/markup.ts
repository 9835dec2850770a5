/** HTML that is safe to send on. Only the `markup` tag makes it. */
export interface Markup {
  readonly html: string;
}

type Content = Markup | string | number | false | undefined | readonly Content[];

/** A template in which every string is escaped, for use as text or in a quoted attribute. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return { html: parts.map((part, index) => part + render(values[index])).join("") };
}

function render(content: Content): string {
  if (content === false || content === undefined) return "";
  if (typeof content === "object")
    return "html" in content ? content.html : content.map(render).join("");
  return String(content).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
