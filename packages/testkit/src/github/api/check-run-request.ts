import { z } from "zod";

function textWithin(bytes: number) {
  const fits = (text: string) => Buffer.byteLength(text) <= bytes;
  return z.string().refine(fits, `Only ${bytes} bytes are allowed`);
}

const annotation = z
  .object({
    path: z.string().min(1),
    start_line: z.int().positive(),
    end_line: z.int().positive(),
    start_column: z.int().positive().optional(),
    end_column: z.int().positive().optional(),
    annotation_level: z.enum(["notice", "warning", "failure"]),
    message: textWithin(65_536).min(1),
    title: z.string().max(255).optional(),
    raw_details: textWithin(65_536).optional(),
  })
  .refine((each) => each.end_line >= each.start_line, "end_line must not be before start_line")
  .refine(
    (each) =>
      each.start_line === each.end_line || (each.start_column ?? each.end_column) === undefined,
    "Columns are allowed only when start_line and end_line are the same",
  );

const action = z.object({
  label: z.string().min(1).max(20),
  description: z.string().min(1).max(40),
  identifier: z.string().min(1).max(20),
});

const output = z.object({
  title: z.string(),
  summary: textWithin(65_535),
  text: textWithin(65_535).optional(),
  annotations: z.array(annotation).max(50).default([]),
});

export const checkRunUpdate = z
  .object({
    name: z.string().min(1).optional(),
    status: z.enum(["queued", "in_progress", "completed"]).optional(),
    conclusion: z
      .enum([
        "success",
        "failure",
        "neutral",
        "cancelled",
        "skipped",
        "timed_out",
        "action_required",
      ])
      .optional(),
    external_id: z.string().optional(),
    details_url: z.url().optional(),
    started_at: z.iso.datetime({ offset: true }).optional(),
    completed_at: z.iso.datetime({ offset: true }).optional(),
    output: output.optional(),
    actions: z.array(action).max(3).optional(),
  })
  .refine(
    ({ status, completed_at, conclusion }) =>
      conclusion !== undefined || (status !== "completed" && completed_at === undefined),
    "conclusion is required when status is completed or completed_at is given",
  );

export const checkRunCreation = checkRunUpdate.safeExtend({
  name: z.string().min(1),
  head_sha: z.string().regex(/^[0-9a-f]{40}$/),
});

export type CheckRunUpdate = z.infer<typeof checkRunUpdate>;
