"use client";

import { Search } from "lucide-react";
import Form from "next/form";
import { type ReactNode, useEffect, useRef } from "react";
import { useFormStatus } from "react-dom";
import { Spinner } from "./spinner.tsx";

interface Props {
  label: string;
  placeholder: string;
  search: string;
  /** The view's address with no search. Its other filters are kept. */
  href: string;
}

export function SearchBox({ label, placeholder, search, href }: Props): ReactNode {
  const [pathname = "", query] = href.split("?");
  const input = useRef<HTMLInputElement>(null);

  // Follows the address on Back. A `key` would do so too, but drop the focus after each search.
  useEffect(() => {
    if (input.current && input.current.value.trim() !== search) input.current.value = search;
  }, [search]);

  return (
    <Form
      action={pathname}
      scroll={false}
      prefetch={false}
      role="search"
      aria-label={label}
      className="relative flex-1 basis-60"
    >
      <SearchIcon />
      {[...new URLSearchParams(query)].map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      <input
        ref={input}
        type="search"
        name="search"
        defaultValue={search}
        aria-label={label}
        placeholder={placeholder}
        autoComplete="off"
        className="field w-full pl-8"
      />
    </Form>
  );
}

function SearchIcon(): ReactNode {
  const Icon = useFormStatus().pending ? Spinner : Search;
  return <Icon className="pointer-events-none absolute top-2 left-2.5 text-muted" />;
}
