import { z } from "zod";
import { ALL_PERMISSIONS, EVENT_PERMISSIONS } from "./permissions.ts";

export const manifestSchema = z
  .object({
    name: z.string().min(1).max(34).default("Test App"),
    url: z.url(),
    hook_attributes: z.object({ url: z.url(), active: z.boolean().default(true) }).optional(),
    redirect_url: z.url().optional(),
    callback_urls: z.array(z.url()).max(10).default([]),
    setup_url: z.url().optional(),
    setup_on_update: z.boolean().default(false),
    request_oauth_on_install: z.literal(false, "The stand-in does not support this").optional(),
    default_permissions: z.record(z.string(), z.enum(["read", "write", "admin"])).default({}),
    default_events: z.array(z.string()).default([]),
  })
  .superRefine(({ default_permissions: permissions, default_events: events }, context) => {
    for (const name of Object.keys(permissions)) {
      if (!Object.hasOwn(ALL_PERMISSIONS, name)) context.addIssue(`Unknown permission: ${name}`);
    }
    for (const event of events) {
      const needed = EVENT_PERMISSIONS[event];
      if (needed === undefined) {
        context.addIssue(`Default events unsupported: ${event}`);
      } else if (needed !== "metadata" && permissions[needed] === undefined) {
        context.addIssue(`The ${event} event needs the ${needed} permission`);
      }
    }
  });

export type Manifest = z.infer<typeof manifestSchema>;
