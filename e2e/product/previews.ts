import { expect, type Page } from "@playwright/test";

/** Fetches a link as a chat app does, and then its picture. Returns the Open Graph tags. */
export async function expectPreview(
  { request }: Page,
  link: string,
  description: RegExp,
): Promise<string> {
  const headers = { "User-Agent": "Slackbot-LinkExpanding 1.0" };
  const [head = ""] = (await (await request.get(link, { headers })).text()).split("</head>");
  const tags = head.match(/<meta property="og:[^>]*>/g)?.join("\n") ?? "";
  const tag = (name: string) => String(RegExp(`"og:${name}" content="(.*?)"`).exec(tags)?.[1]);
  expect(tag("description")).toMatch(description);

  const picture = await request.get(tag("image"), { headers });
  expect(picture.headers()).toMatchObject({
    "content-type": "image/png",
    "cache-control": "no-store",
    "cross-origin-resource-policy": "cross-origin",
  });
  const png = await picture.body();
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1200, 630]);
  return tags;
}
