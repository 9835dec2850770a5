import { createHmac, randomUUID } from "node:crypto";
import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";

// Sends on a fixed schedule and times each answer from when it was due, so a stall hides nothing.

export interface Load {
  url: string;
  secret: string;
  bodies: string[];
  rate: number;
  seconds: number;
}

const { url, secret, bodies, rate, seconds } = workerData as Load;
// With a timeout it drops an idle connection before the server does, so never sends on a closing one.
const agent = new Agent({ keepAlive: true, maxSockets: 256, timeout: 60_000 });
const letters = bodies.map((body) => ({
  body,
  signature: `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
}));

function deliver(index: number, dueAt: number): Promise<number> {
  const { body, signature } = letters[index % letters.length] ?? {};
  const headers = {
    "content-type": "application/json",
    "x-github-event": "push",
    "x-github-delivery": randomUUID(),
    "x-hub-signature-256": signature,
  };
  return new Promise((resolve) => {
    const done = (): void => resolve(performance.now() - dueAt);
    request(url, { method: "POST", agent, headers }, (response) =>
      response.resume().on("end", done),
    )
      .on("error", done)
      .end(body);
  });
}

const began = performance.now();
const answers: Promise<number>[] = [];
for (let index = 0; index < rate * seconds; index += 1) {
  const dueAt = began + (1000 * index) / rate;
  const wait = dueAt - performance.now();
  if (wait > 0) await sleep(wait);
  answers.push(deliver(index, dueAt));
}
parentPort?.postMessage(await Promise.all(answers));
