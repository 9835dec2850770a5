import { z } from "zod";
import { ApiError } from "./errors.ts";

export const pageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z.string().max(1000).optional().describe("The `nextCursor` of the page before."),
});

export function pageSchema<Item extends z.ZodType>(item: Item) {
  return z.object({
    items: z.array(item),
    nextCursor: z.string().nullable().describe("Null on the last page."),
  });
}

/**
 * A cursor holds the key of a page's last item, so no item is repeated or passed over when others
 * come and go. `read` gives those after a key, in order.
 */
export async function readPage<Key, Keyed, Item extends Keyed>(
  { limit, cursor }: z.output<typeof pageQuery>,
  key: { schema: z.ZodType<Key>; of: (item: Keyed) => Key },
  read: (after: Key | undefined, limit: number) => Promise<Item[]>,
): Promise<{ items: Item[]; nextCursor: string | null }> {
  const found = await read(cursor === undefined ? undefined : keyIn(cursor, key.schema), limit + 1);
  const items = found.slice(0, limit);
  const last = found.length > limit ? items.at(-1) : undefined;
  const nextCursor = last
    ? Buffer.from(JSON.stringify([key.of(last)])).toString("base64url")
    : null;
  return { items, nextCursor };
}

function keyIn<Key>(cursor: string, schema: z.ZodType<Key>): Key {
  try {
    const [key] = JSON.parse(Buffer.from(cursor, "base64url").toString()) as unknown[];
    return schema.parse(key);
  } catch {
    throw new ApiError("invalid_request", "query.cursor: That is not a cursor of this list.");
  }
}
