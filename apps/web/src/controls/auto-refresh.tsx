"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

/** Renders the page again on the server while mounted, one request at a time, and only when seen. */
export function AutoRefresh({ seconds }: { seconds: number }): null {
  const router = useRouter();
  const [refreshing, startRefresh] = useTransition();

  useEffect(() => {
    if (refreshing) return undefined;
    const timer = setInterval(() => {
      if (!document.hidden) startRefresh(() => router.refresh());
    }, seconds * 1000);
    return () => clearInterval(timer);
  }, [refreshing, router, seconds]);

  return null;
}
