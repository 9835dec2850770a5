"use client";

import { X } from "lucide-react";
import { type ReactNode, type Ref, useId } from "react";

interface Props {
  ref: Ref<HTMLDialogElement>;
  title: string;
  children: ReactNode;
}

/** Open it with `showModal()`, which brings the focus trap and Escape with it. */
export function Dialog({ ref, title, children }: Props): ReactNode {
  const titleId = useId();
  return (
    <dialog
      ref={ref}
      aria-labelledby={titleId}
      closedby="any"
      className="card mx-auto mt-[10dvh] max-h-[84dvh] w-lg max-w-[calc(100%-1.5rem)] border-line-strong text-ink shadow-2xl backdrop:bg-[#0d0d11]/50"
    >
      <form method="dialog" className="flex items-center justify-between gap-3 pt-4 pr-3 pl-5">
        <h2 id={titleId} className="text-base font-semibold wrap-anywhere">
          {title}
        </h2>
        <button type="submit" className="button button-quiet" aria-label="Close">
          <X />
        </button>
      </form>
      {children}
    </dialog>
  );
}
