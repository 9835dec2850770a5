import { isBillingOn, type Role } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";

export function OrganizationLinks({ id, role }: { id: string; role: Role }): ReactNode {
  return (
    <>
      {isBillingOn() && (
        <Link href={`/organizations/${id}/usage`} prefetch={false} className="button">
          Usage
        </Link>
      )}
      <Link href={`/tokens?organization=${id}`} prefetch={false} className="button">
        Tokens
      </Link>
      {role === "admin" && (
        <Link href={`/organizations/${id}/models`} prefetch={false} className="button">
          Models
        </Link>
      )}
      {role === "admin" && (
        <Link href={`/organizations/${id}/settings`} prefetch={false} className="button">
          Organization settings
        </Link>
      )}
    </>
  );
}
