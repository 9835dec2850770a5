import { expect, test } from "vitest";
import { PEER_HEADER, clientAddress } from "./client-address.ts";

const addressOf = (forwarded, proxies) =>
  clientAddress(new Headers({ "x-forwarded-for": forwarded, [PEER_HEADER]: "192.0.2.1" }), proxies);

test("only what trusted proxies added is believed", () => {
  const forwarded = "192.0.2.4, 192.0.2.3,192.0.2.2";
  const believed = [0, 1, 2, 9].map((proxies) => addressOf(forwarded, proxies));
  expect(believed).toEqual(["192.0.2.1", "192.0.2.2", "192.0.2.3", "192.0.2.4"]);
  expect(clientAddress(new Headers({ [PEER_HEADER]: "192.0.2.1" }), 1)).toBe("192.0.2.1");
});

test.each([
  ["192.0.2.7:5511", "192.0.2.7"],
  ["::FFFF:192.0.2.7", "192.0.2.7"],
  ["2001:DB8:0:07:1:2:3:4", "2001:db8:0:7::/64"],
  ["[2001:db8::7:a:b:c:d]:443", "2001:db8:0:7::/64"],
  ["::1", "0:0:0:0::/64"],
  ["anything else", "unknown"],
])("%s counts as %s", (written, client) => {
  expect(addressOf(written, 1)).toBe(client);
});
