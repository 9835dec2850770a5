import { isTestFile, languageOf } from "@proctor/score";
import type { Change } from "../../change/change.ts";
import type { Code, Statement } from "../code/code.ts";
import type { ReadCode } from "../code/read-code.ts";
import { isTestCode, liesAmongTests } from "../code/test-support.ts";
import { WORD } from "../collect/words.ts";

/** Source that policy cannot parse, and the templates and data that a product is also made of. */
const OTHER_SOURCE =
  /\.(vue|svelte|astro|html?|jinja2?|j2|hbs|ejs|njk|s?css|less|sql|prisma|graphql|gql|proto|json|ya?ml|po|pyx|go|rs|rb|java|php|c|cc|cpp|h)$/i;
const NOT_PRODUCT =
  /(^|\/)(\.[^/]+|docs?|examples?|benchmarks?)\/|(^|\/)(\.[^/]+|package(-lock)?\.json|pnpm-[\w-]+\.yaml|[jt]sconfig[^/]*|proctor\.yaml|mkdocs\.yml|codecov\.ya?ml|(vitest|jest|playwright|eslint|prettier)\.[^/]+|setup\.py|noxfile\.py|conftest\.py)$/i;

/** What a module gives under names of its user's choosing. */
const ANY_NAME = /^(default|__getattr__)$/;

const MANIFEST = /(^|\/)(package\.json|pyproject\.toml|requirements\.txt)$/;
const REQUIREMENT = /^\s*"?(@?[\w./-]+)(?:\[.*\])?"?\s*(?:[<>=~^]+|: *")\W*\d.*/gm;

/** A file of the product whose meaning the change altered. Comments, types and layout are no meaning. */
export interface ProductChange {
  path: string;
  isCode: boolean;
  /** It is the product's only where the product imports it, as it does a command named `test`. */
  looksLikeTests?: boolean;
  /** The top-level names that now mean something else. Undefined where the whole file may. */
  names?: ReadonlySet<string>;
  /** The names, and the words of strings, that it no longer has. */
  wordsLost: ReadonlySet<string>;
  hasShrunk: boolean;
  /** Whether it has this word less often than it did. */
  hasFewer?: (word: string) => boolean;
  /** For a manifest, the packages whose lines differ, as they are imported. */
  packages?: ReadonlySet<string>;
}

export async function productChanges(change: Change, read: ReadCode): Promise<ProductChange[]> {
  const changes = change.files.map(async ({ before, after, path }): Promise<ProductChange[]> => {
    if (MANIFEST.test(path)) return [await manifestChange(change, path)];
    const isCode = languageOf(path) !== undefined;
    if (NOT_PRODUCT.test(path) || isTestFile(path) || (!isCode && !OTHER_SOURCE.test(path)))
      return [];
    const looksLikeTests =
      liesAmongTests(path) || (await isTestCode(after ? change.after : change.before, path));
    if (looksLikeTests && !isCode) return [];
    const sides = [
      [change.before, before],
      [change.after, after],
    ] as const;
    const [old, now] = await Promise.all(
      sides.map(async ([side, at]): Promise<Code | string> => {
        if (at === undefined) return "";
        const code = isCode ? await read(side, at) : undefined;
        return code && "body" in code ? code : ((await side.text(at)) ?? "").replace(/\s+/g, " ");
      }),
    );
    const [was = [], is = []] = [old, now].map((it) =>
      typeof it === "object" ? it.body.map(meaningOf) : [{ names: [], text: it ?? "" }],
    );
    const [oldText, newText] = [
      was.map(({ text }) => text).join(),
      is.map(({ text }) => text).join(),
    ];
    if (oldText === newText && before === after) return [];
    const newWords = wordsIn(newText);
    const changed = {
      isCode,
      looksLikeTests,
      names: before === after ? changedNames(was, is) : undefined,
      wordsLost: new Set([...wordsIn(oldText)].filter((word) => !newWords.has(word))),
      hasShrunk: newText.length < oldText.length,
      hasFewer: (word: string) => timesIn(newText, word) < timesIn(oldText, word),
    };
    return [...new Set([before ?? path, path])].map((each) => ({ path: each, ...changed }));
  });
  return (await Promise.all(changes)).flat();
}

async function manifestChange({ before, after }: Change, path: string): Promise<ProductChange> {
  const [old, now] = [(await before.text(path)) ?? "", (await after.text(path)) ?? ""];
  const bumped = [...now.matchAll(REQUIREMENT)].filter(([line]) => !old.includes(line));
  const packages = new Set(bumped.flatMap(([, name = ""]) => [name, name.replaceAll("-", "_")]));
  return { path, isCode: false, wordsLost: new Set(), hasShrunk: false, packages };
}

interface Meaning {
  names: string[];
  text: string;
}

function meaningOf(statement: Statement): Meaning {
  const values: string[] = [];
  const visit = (part: unknown): void => {
    if (typeof part !== "object" || part === null) return void values.push(String(part));
    for (const [key, inner] of Object.entries(part)) {
      if (key === "type")
        values.push(`\u0001${String(inner).length}${String(inner).charCodeAt(0)}`);
      else if (key !== "start" && key !== "end") visit(inner);
    }
    values.push(";");
  };
  visit(statement);
  const target =
    statement.type === "do" && statement.value.type === "assign"
      ? statement.value.target
      : undefined;
  const imported = statement.type === "import" && statement.as ? [statement.as] : [];
  return { names: target?.type === "name" ? [target.name] : imported, text: values.join(" ") };
}

function timesIn(text: string, word: string): number {
  return text.match(WORD)?.filter((each) => each === word).length ?? 0;
}

function wordsIn(text: string): Set<string> {
  return new Set(text.match(WORD));
}

/** The definitions that differ, and those of the same file that use them. */
function changedNames(was: Meaning[], is: Meaning[]): Set<string> | undefined {
  const [oldTexts, newTexts] = [
    new Set(was.map(({ text }) => text)),
    new Set(is.map(({ text }) => text)),
  ];
  const differing = [
    ...was.filter(({ text }) => !newTexts.has(text)),
    ...is.filter(({ text }) => !oldTexts.has(text)),
  ];
  const users = new Map<string, Set<Meaning>>();
  for (const each of is) {
    for (const word of wordsIn(each.text))
      users.set(word, (users.get(word) ?? new Set()).add(each));
  }
  const affected = new Set(differing);
  for (const { names } of affected) {
    if (names.length === 0 || names.some((name) => ANY_NAME.test(name))) return undefined;
    for (const user of names.flatMap((name) => [...(users.get(name) ?? [])])) affected.add(user);
  }
  return new Set([...affected].flatMap(({ names }) => names));
}
