import { createHmac, randomUUID } from "node:crypto";
import type { AppRecord } from "../state/records.ts";
import type { Notice } from "./notices.ts";
import { type Payload, publishedPayload } from "./published-payload.ts";

const ANSWER_WITHIN_MS = 10_000;

/** One attempt to deliver. A redelivery is another, with the same `id`. */
export interface Delivery {
  id: string;
  event: string;
  action: string | undefined;
  payload: Payload;
  /** Null when the receiver could not be reached, or took too long. */
  status: number | null;
}

export interface Webhooks {
  readonly deliveries: readonly Delivery[];
  /** Keeps back all later webhooks, until `release` or `drop`. */
  hold(): void;
  release(options?: { reverse?: boolean; twice?: boolean }): Promise<void>;
  drop(): void;
  redeliver(id: string): Promise<Delivery>;
}

export type Send = (notices: Notice[]) => Promise<void>;

interface Letter extends Pick<Delivery, "id" | "event" | "action"> {
  app: AppRecord;
  url: string;
  body: string;
}

export function createOutbox(): { send: Send; webhooks: Webhooks } {
  const deliveries: Delivery[] = [];
  const delivered = new Map<string, Letter>();
  let held: Letter[] | undefined;

  async function deliver(letter: Letter): Promise<Delivery> {
    const { id, event, action, body } = letter;
    const status = await post(letter);
    const delivery: Delivery = { id, event, action, payload: JSON.parse(body), status };
    delivered.set(id, letter);
    deliveries.push(delivery);
    return delivery;
  }

  async function send(notices: Notice[]): Promise<void> {
    const letters = notices.flatMap(lettersFor);
    if (held) held.push(...letters);
    else for (const letter of letters) await deliver(letter);
  }

  const webhooks: Webhooks = {
    deliveries,
    hold() {
      held ??= [];
    },
    async release({ reverse = false, twice = false } = {}) {
      const letters = (reverse ? held?.toReversed() : held) ?? [];
      held = undefined;
      for (const letter of twice ? [...letters, ...letters] : letters) await deliver(letter);
    },
    drop() {
      held = undefined;
    },
    async redeliver(id) {
      const letter = delivered.get(id);
      if (!letter) throw new Error(`Nothing was delivered with the id ${id}.`);
      return deliver(letter);
    },
  };
  return { send, webhooks };
}

function lettersFor({ app, event, facts }: Notice): Letter[] {
  if (app.webhookUrl === undefined) return [];
  const action = typeof facts.action === "string" ? facts.action : undefined;
  const body = JSON.stringify(publishedPayload(event, facts));
  return [{ id: randomUUID(), event, action, app, url: app.webhookUrl, body }];
}

async function post({ id, event, app, url, body }: Letter): Promise<number | null> {
  const signature = createHmac("sha256", app.webhookSecret).update(body).digest("hex");
  try {
    const response = await fetch(url, {
      method: "POST",
      body,
      redirect: "manual",
      signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
      headers: {
        "Content-Type": "application/json",
        "User-Agent": "GitHub-Hookshot/stand-in",
        "X-GitHub-Delivery": id,
        "X-GitHub-Event": event,
        "X-GitHub-Hook-Installation-Target-ID": String(app.id),
        "X-GitHub-Hook-Installation-Target-Type": "integration",
        "X-Hub-Signature-256": `sha256=${signature}`,
      },
    });
    await response.arrayBuffer();
    return response.status;
  } catch {
    return null;
  }
}
