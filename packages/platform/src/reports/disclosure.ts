/** How much of a run its reader may see. */
export interface Disclosure {
  includeSource: boolean;
  /** For a message from a tool, which may quote source or name a private path. */
  message(text: string | null | undefined): string | null;
}

export const FULL_DISCLOSURE: Disclosure = { includeSource: true, message: (text) => text ?? null };
export const WITHOUT_SOURCE: Disclosure = { includeSource: false, message: () => null };
