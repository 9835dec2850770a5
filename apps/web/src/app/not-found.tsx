import Link from "next/link";
import type { ReactNode } from "react";
import { MessagePage } from "../shell/message-page.tsx";

export default function NotFound(): ReactNode {
  return (
    <MessagePage title="There is nothing here">
      <p className="text-muted">The address is wrong, or what it named has been removed.</p>
      <Link href="/" className="button">
        Go to the home page
      </Link>
    </MessagePage>
  );
}
