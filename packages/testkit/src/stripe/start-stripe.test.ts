import { expect, test } from "vitest";
import { startStripe } from "./start-stripe.ts";

function post({ account }, path, body, headers = {}) {
  return fetch(account.url + path, {
    method: "POST",
    body,
    headers: { Authorization: `Bearer ${account.key}`, ...headers },
  });
}

test.each([
  ["route", "/v1/charges", "amount=1", "no such route"],
  ["parameter", "/v1/customers", "name=a&metadata[a]=b&colour=red", "colour"],
])("an unknown %s is refused, and fails the test", async (_, path, body, complaint) => {
  const stripe = await startStripe();
  expect((await post(stripe, path, body)).status).toBe(400);
  await expect(stripe[Symbol.asyncDispose]()).rejects.toThrow(complaint);
});

test("an idempotency key repeats its first answer, and refuses other parameters", async () => {
  await using stripe = await startStripe();
  const create = async (name) =>
    (
      await post(stripe, "/v1/customers", `name=${name}&metadata[a]=b`, { "Idempotency-Key": "k" })
    ).json();
  expect(await create("a")).toEqual(await create("a"));
  expect(await create("b")).toMatchObject({ error: { type: "idempotency_error" } });
  expect(stripe.account.customers).toHaveLength(1);
});
