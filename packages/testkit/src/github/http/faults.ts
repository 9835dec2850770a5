import { STATUS_CODES } from "node:http";
import { Refusal } from "./refusal.ts";

export interface Fault {
  /** Any method when absent. */
  method?: string;
  /** Matched against the decoded path, without `/api/v3` or the query. */
  path: RegExp;
  status: number;
  message?: string;
  headers?: Record<string, string>;
  times?: number;
  /** Does what was asked, and only then answers with the error. */
  afterEffect?: boolean;
}

export interface LoggedRequest {
  method: string;
  /** Decoded, without `/api/v3` or the query. */
  path: string;
  query: Record<string, string>;
  body: string;
  status: number;
}

export function createFaults() {
  const planned: { fault: Fault; remaining: number }[] = [];

  function failNext(fault: Fault): () => void {
    const plan = { fault, remaining: fault.times ?? 1 };
    planned.push(plan);
    return () => {
      plan.remaining = 0;
    };
  }

  async function intercept(method: string, path: string, answer: () => Promise<Response>) {
    const plan = planned.find(({ fault, remaining }) => remaining > 0 && hits(fault, method, path));
    if (!plan) return answer();
    plan.remaining -= 1;
    const { status, message, headers, afterEffect } = plan.fault;
    if (afterEffect) await answer();
    return new Refusal(status, message ?? STATUS_CODES[status] ?? "Error", headers).toResponse();
  }

  return { failNext, intercept };
}

function hits(fault: Fault, method: string, path: string): boolean {
  return (fault.method?.toUpperCase() ?? method) === method && path.search(fault.path) >= 0;
}
