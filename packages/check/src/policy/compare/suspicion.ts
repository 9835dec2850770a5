import type { SourceFile } from "../code/code.ts";
import { type Site, wording } from "../code/site.ts";
import type { Test } from "../collect/collect-tests.ts";
import type { Standing } from "../rules/smell.ts";
import type { Step } from "../trace/step.ts";
import type { Gains } from "./lost-claims.ts";

/** A finding before the product's own changes have been weighed. */
export interface Suspicion {
  rule: string;
  message: string;
  advice: string;
  standing: Standing;
  test: Test;
  before?: Site;
  after?: Site;
  /** What the lost test or assertion used, for telling whether it went with its feature. */
  words?: ReadonlySet<string>;
  /** The attribute or key that the lost assertion read. */
  field?: string | undefined;
}

/** Whether the other side of the change has the code that stands at a site. */
export type IsOnBothSides = (site: Site) => boolean;

export interface Sides {
  /** Whether code of the base is still there, and whether code of the change was there already. */
  isKept: IsOnBothSides;
  isOld: IsOnBothSides;
  gains: Gains;
}

export function sideComparer(
  counterpart: (file: SourceFile) => SourceFile | undefined,
): IsOnBothSides {
  const wordings = new Map<SourceFile, string>();
  const count = (file: SourceFile, code: string): number => {
    const whole = wordings.get(file) ?? wording({ file, start: 0, end: file.text.length });
    wordings.set(file, whole);
    return whole.split(code.trim()).length - 1;
  };
  return (site) => {
    const other = counterpart(site.file);
    if (!other || other === site.file) return other !== undefined;
    const code = wording(site);
    return count(other, code) >= count(site.file, code);
  };
}

/** The innermost of a step's sites that the change touched, such as a line of a page object. */
export function changedSite({ trail, site }: Step, isOnBothSides: IsOnBothSides): Site | undefined {
  return [...trail, site].findLast((each) => !isOnBothSides(each));
}
