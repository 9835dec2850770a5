import type { Call } from "./route.ts";

const DEFAULT_PAGE_SIZE = 30;

/** One page of `items`: a bare array, or beside `total_count` when GitHub gives it a `key`. */
export function paged(call: Call, items: unknown[], key?: string): Response {
  const size = Math.min(positive(call, "per_page") ?? DEFAULT_PAGE_SIZE, call.world.maxPageSize);
  const page = positive(call, "page") ?? 1;
  const last = Math.ceil(items.length / size);
  const shown = items.slice((page - 1) * size, page * size);
  const links = [
    ...(page < last ? [link(call, page + 1, "next"), link(call, last, "last")] : []),
    ...(page > 1 ? [link(call, page - 1, "prev"), link(call, 1, "first")] : []),
  ];
  const body = key === undefined ? shown : { total_count: items.length, [key]: shown };
  return Response.json(body, { headers: links.length > 0 ? { Link: links.join(", ") } : {} });
}

function positive({ query }: Call, name: string): number | undefined {
  const value = Number(query.get(name));
  return Number.isInteger(value) && value > 0 ? value : undefined;
}

function link({ request }: Call, page: number, relation: string): string {
  const url = new URL(request.url);
  url.searchParams.set("page", String(page));
  return `<${url.href}>; rel="${relation}"`;
}
