import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentUser } from "../access/require-viewer.ts";
import { Landing, landingMetadata } from "../landing/landing.tsx";
import { OrganizationsHome } from "../organizations/organizations-home.tsx";
import { LocalHome } from "../repositories/local-home.tsx";

export async function generateMetadata(): Promise<Metadata> {
  return (await currentUser()) ? { title: "Repositories · Proctor" } : landingMetadata();
}

export default async function HomePage(): Promise<ReactNode> {
  const viewer = await currentUser();
  if (!viewer) return <Landing />;
  return viewer.isLocal ? <LocalHome /> : <OrganizationsHome viewer={viewer} />;
}
