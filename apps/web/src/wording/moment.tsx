import type { ReactNode } from "react";
import { formatRelative } from "./quantities.ts";

export function Moment({ at }: { at: Date }): ReactNode {
  return (
    <time dateTime={at.toISOString()} title={at.toUTCString()}>
      {formatRelative(at, new Date())}
    </time>
  );
}
