import type { ReactNode } from "react";

/** Plain text in which code stands between backticks. */
export function Sentence({ text }: { text: string }): ReactNode {
  const parts = text.split("`");
  // An odd backtick belongs to the quoted code, and pairing them up would garble it.
  if (parts.length % 2 === 0) return text;
  return parts.map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <code key={index} className="inline-code">
        {part}
      </code>
    ),
  );
}
