import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { ManualArticle } from "../../../manual/manual-article.tsx";
import { ManualFrame } from "../../../manual/manual-frame.tsx";
import { loadManual, type ManualPage } from "../../../manual/read-manual.ts";
import { publicMetadata } from "../../../shell/public-page.tsx";

interface Props {
  params: Promise<{ name: string }>;
}

async function loadPage({ params }: Props): Promise<ManualPage> {
  const wanted = `/docs/${(await params).name}`.replace(/\.md$/, "");
  return (await loadManual()).pages.find(({ href }) => href === wanted) ?? notFound();
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  const { title } = await loadPage(props);
  return publicMetadata(title, `${title}, in Proctor’s manual.`);
}

export default async function ManualPageRoute(props: Props): Promise<ReactNode> {
  const [manual, page] = await Promise.all([loadManual(), loadPage(props)]);
  return (
    <ManualFrame manual={manual} current={page}>
      <ManualArticle manual={manual} page={page} />
    </ManualFrame>
  );
}
