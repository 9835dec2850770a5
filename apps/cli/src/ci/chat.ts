import type { ApiCall } from "./threads/thread.ts";

/** It holds counts alone: no source, no error and no test's name. */
export interface News {
  text: string;
  url: string | undefined;
}

/** By the variable that holds each service's webhook. */
export const CHATS: Record<string, (url: string, news: News) => ApiCall> = {
  PROCTOR_SLACK_WEBHOOK: (url, { text, url: link }) => ({
    method: "POST",
    url,
    json: {
      text: [text, link?.replaceAll("&", "&amp;").replaceAll("<", "&lt;")].join("\n").trim(),
    },
  }),
  PROCTOR_TEAMS_WEBHOOK(url, { text, url: link }) {
    const content = {
      type: "AdaptiveCard",
      version: "1.2",
      body: [{ type: "TextBlock", text, wrap: true }],
      actions: link ? [{ type: "Action.OpenUrl", title: "Open the job", url: link }] : [],
    };
    const attachments = [{ contentType: "application/vnd.microsoft.card.adaptive", content }];
    return { method: "POST", url, json: { type: "message", attachments } };
  },
};
