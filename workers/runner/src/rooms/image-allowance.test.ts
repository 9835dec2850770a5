import { expect, test } from "vitest";
import { imageAllowance } from "./image-allowance.ts";

const jpegOf = (bytes) => Buffer.alloc(bytes, Buffer.of(0xff, 0xd8, 0xff));

test("only a JPEG of up to 2 MB is stored", () => {
  const admits = imageAllowance();
  expect(admits("page", Buffer.from("<html>"))).toBe(false);
  expect(admits("large", jpegOf(2_000_001))).toBe(false);
  expect(admits("fitting", jpegOf(2_000_000))).toBe(true);
});

test("a run stores 100 MB, in which a screenshot that is repeated counts once", () => {
  const [admits, image] = [imageAllowance(), jpegOf(2_000_000)];
  const names = Array.from({ length: 60 }, (_, at) => `${at}`);
  const twice = names.flatMap((name) => [name, name]);
  expect(twice.filter((name) => admits(name, image))).toEqual(names.slice(0, 50));
});
