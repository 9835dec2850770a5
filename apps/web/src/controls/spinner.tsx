import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";

export function Spinner({ className = "" }: { className?: string }): ReactNode {
  return <LoaderCircle className={`motion-safe:animate-spin ${className}`} />;
}
