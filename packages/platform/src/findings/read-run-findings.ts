import type { RunRow, Transaction } from "@proctor/db";
import type { RunFinding } from "./finding.ts";

export declare function readRunFindings(tx: Transaction, run: RunRow): Promise<RunFinding[]>;
