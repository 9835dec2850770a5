import * as fc from "fast-check";
import { expect, test } from "vitest";
import { destinationOf, isPublicAddress, mayConnect } from "./address-rule.ts";

const PUBLIC = "93.184.216.34";

test.each([
  ["loopback", "127.0.0.1 127.255.255.254 ::1 0.0.0.0 0.1.2.3 ::"],
  [
    "private",
    "10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1 fc00::1 fd00:ec2::254 fec0::1",
  ],
  ["link-local", "169.254.0.1 169.254.169.254 fe80::1 fe80::1%eth0"],
  ["special", "224.0.0.1 255.255.255.255 240.0.0.1 198.18.0.1 192.0.0.192 ff02::1 2001:db8::1"],
  ["an IPv4 one inside IPv6", "::ffff:10.0.0.1 ::ffff:7f00:1 ::7f00:1 64:ff9b::a00:1 2002:a00:1::"],
  ["no address", "localhost 1.2.3.4.5"],
])("an address that is %s is not public", (_, addresses) => {
  expect(addresses.split(" ").filter(isPublicAddress)).toEqual([]);
});

test("the internet's addresses are public, right up to a private range", () => {
  const addresses = [PUBLIC, "172.15.255.255", "172.32.0.0", "11.0.0.0", "2606:4700::1111"];
  expect(addresses.filter(isPublicAddress)).toEqual(addresses);
});

test("an IPv4 address is judged the same when written as IPv6", async () => {
  await fc.assert(
    fc.property(fc.ipV4(), (ip) => isPublicAddress(`::ffff:${ip}`) === isPublicAddress(ip)),
    { seed: 1, numRuns: 500 },
  );
});

test("a name may be reached on the web's ports, if all of its addresses are public", () => {
  const may = (port, addresses) => mayConnect({ host: "a.test", port }, addresses, []);
  expect([may(443, [PUBLIC]), may(80, [PUBLIC])]).toEqual([true, true]);
  expect([may(25, [PUBLIC]), may(443, [PUBLIC, "10.0.0.1"]), may(443, [])]).not.toContain(true);
});

test("an exemption is for one name and port, and not for its address", () => {
  const exempt = [destinationOf("http://Mirror.test:4873/npm/")];
  const may = (target) => mayConnect(destinationOf(target), ["10.0.0.1"], exempt);
  expect(may("mirror.TEST:4873")).toBe(true);
  const others = ["mirror.test", "a.mirror.test:4873", "10.0.0.1:4873", "mirror.test:4873@a.test"];
  expect(others.filter(may)).toEqual([]);
});

test.each([
  ["a.test", { host: "a.test", port: 443 }],
  ["a.test:80", { host: "a.test", port: 80 }],
  ["http://me:pw@a.test/simple", { host: "a.test", port: 80 }],
  ["[::1]:8080", { host: "[::1]", port: 8080 }],
  ["0x7f.1:443", { host: "127.0.0.1", port: 443 }],
  ["file:///etc", undefined],
  ["", undefined],
])("%j is read as %j", (text, destination) => {
  expect(destinationOf(text)).toEqual(destination);
});
