"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useOptimistic, useTransition } from "react";

interface Props {
  label: string;
  options: { name: string; href: string; current: boolean }[];
}

/** A choice of one among many views, held in the URL. It pulses while the next one loads. */
export function FilterSelect({ label, options }: Props): ReactNode {
  const router = useRouter();
  const [loading, startLoading] = useTransition();
  const [chosen, choose] = useOptimistic(options.find(({ current }) => current)?.href);
  return (
    <select
      aria-label={label}
      value={chosen}
      className={`field max-w-48 truncate text-[0.8125rem] ${loading ? "animate-pulse" : ""}`}
      onChange={({ target: { value } }) =>
        startLoading(() => {
          choose(value);
          router.push(value, { scroll: false });
        })
      }
    >
      {options.map(({ name, href }) => (
        <option key={href} value={href}>
          {name}
        </option>
      ))}
    </select>
  );
}
