"use client";

import type { ComponentProps, ReactNode } from "react";
import { useFormStatus } from "react-dom";
import { Spinner } from "./spinner.tsx";

type Props = ComponentProps<"button"> & { icon?: ReactNode };

/** Ignores a second click while its form is on the way. `disabled` would drop the focus. */
export function SubmitButton({ icon, children, className = "", ...props }: Props): ReactNode {
  const { pending } = useFormStatus();
  return (
    <button
      {...props}
      type="submit"
      className={`button ${className}`}
      aria-disabled={pending}
      onClick={(event) => {
        if (pending) event.preventDefault();
      }}
    >
      {pending ? <Spinner /> : icon}
      {children}
    </button>
  );
}
