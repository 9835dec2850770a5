import {
  type FaultGroup,
  type Mutant,
  type ReportFile,
  count,
  editPreview,
  groupNote,
  groupsInFile,
} from "@proctor/core";
import { type Token, highlight } from "./highlight.ts";
import { type Markup, markup } from "./markup.ts";

const CONTEXT_LINES = 4;
const MAX_TESTS = 10;

/** A file's source with each group of missed faults under its line. Stretches with none are folded. */
export function sourceView(
  path: string,
  file: ReportFile,
  testNames: ReadonlyMap<string, string>,
): Markup {
  const preview = editPreview(file.source);
  const edit = (mutant: Mutant): Markup => {
    const { before, after } = preview(mutant);
    return markup`<pre><del>- ${before}</del>\n<ins>+ ${after}</ins></pre><small>proctor score --only ${mutant.id}</small>`;
  };
  const cards = new Map<number, Markup[]>();
  const missedLines = new Set<number>();
  const shownLines = new Set<number>();
  for (const group of groupsInFile(path, file)) {
    const { line } = group.lead.location.start;
    cards.set(line, [...(cards.get(line) ?? []), card(group, edit, testNames)]);
    for (const { location } of group.mutants) {
      missedLines.add(location.start.line);
      for (let step = -CONTEXT_LINES; step <= CONTEXT_LINES; step += 1)
        shownLines.add(location.start.line + step);
    }
  }

  const stretches: { shown: boolean; rows: Markup[] }[] = [];
  for (const [index, tokens] of highlight(path, file).entries()) {
    const line = index + 1;
    const shown = shownLines.has(line);
    if (stretches.at(-1)?.shown !== shown) stretches.push({ shown, rows: [] });
    stretches
      .at(-1)
      ?.rows.push(markup`${row(line, tokens, missedLines.has(line))}${cards.get(line)}`);
  }
  return markup`${stretches.map(({ shown, rows }) =>
    shown || rows.length <= CONTEXT_LINES
      ? rows
      : markup`<details class="fold"><summary>${count(rows.length, "line")} with no missed fault</summary>${rows}</details>`,
  )}`;
}

function row(line: number, tokens: Token[], missed: boolean): Markup {
  const code = tokens.map(({ text, kind }) =>
    kind ? markup`<span class="${kind}">${text}</span>` : text,
  );
  return markup`<div class="line${missed && " missed"}" data-line="${line}"><code>${code}</code></div>\n`;
}

function card(
  group: FaultGroup,
  edit: (mutant: Mutant) => Markup,
  testNames: ReadonlyMap<string, string>,
): Markup {
  const { lead, mutants } = group;
  const others = mutants
    .filter((mutant) => mutant !== lead)
    .map(
      (mutant) =>
        markup`<p>Line ${mutant.location.start.line}: ${sentence(mutant)}</p>${edit(mutant)}`,
    );
  const ran = lead.coveredBy ?? [];
  const tests = ran.slice(0, MAX_TESTS).map((id) => markup`<li>${testNames.get(id) ?? id}</li>`);
  if (ran.length > MAX_TESTS) tests.push(markup`<li>and ${ran.length - MAX_TESTS} more</li>`);
  return markup`<div class="fault" id="fault-${lead.id}">
<p><strong>Missed</strong> ${sentence(lead)} ${groupNote(group)}</p>${edit(lead)}
${others.length > 0 && markup`<details><summary>Faults like it</summary>${others}</details>`}
${tests.length > 0 && markup`<details><summary>Tests that ran it</summary><ul>${tests}</ul></details>`}
</div>`;
}

export function sentence({ description }: Mutant): Markup {
  const parts = description.split("`");
  return markup`${parts.map((part, index) => (index % 2 === 1 ? markup`<code>${part}</code>` : part))}`;
}
