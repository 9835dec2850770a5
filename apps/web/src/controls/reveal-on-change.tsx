"use client";

import { type ReactNode, useEffect, useRef } from "react";

/** Brings the top of its positioned parent on screen when `view` changes, if it is not there. */
export function RevealOnChange({ view }: { view: string }): ReactNode {
  const marker = useRef<HTMLDivElement>(null);
  const shown = useRef(view);

  useEffect(() => {
    const changed = shown.current !== view;
    shown.current = view;
    if (changed && !location.hash) marker.current?.scrollIntoView({ block: "nearest" });
  }, [view]);

  return <div ref={marker} className="absolute top-0 h-[min(100%,50dvh)] scroll-mt-4" />;
}
