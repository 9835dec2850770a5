import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireViewer } from "../access/require-viewer.ts";
import { OrganizationsHome } from "../organizations/organizations-home.tsx";
import { LocalHome } from "../repositories/local-home.tsx";

export const metadata: Metadata = { title: "Repositories · Proctor" };

export default async function HomePage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  return viewer.isLocal ? <LocalHome /> : <OrganizationsHome viewer={viewer} />;
}
