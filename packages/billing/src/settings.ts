export interface StripeSettings {
  key: string;
  webhookSecret: string;
  apiUrl: string;
}

export function stripeSettings(env: NodeJS.ProcessEnv = process.env): StripeSettings {
  return {
    key: env.STRIPE_SECRET_KEY?.trim() ?? "",
    webhookSecret: env.STRIPE_WEBHOOK_SECRET?.trim() ?? "",
    apiUrl: env.STRIPE_API_URL?.trim() || "https://api.stripe.com",
  };
}

/** A sentence for each setting that is wrong. None repeats a value. */
export function billingSettingsProblems(env: NodeJS.ProcessEnv): string[] {
  const { key, webhookSecret, apiUrl } = stripeSettings(env);
  const problems: string[] = [];
  if (!key && webhookSecret) {
    problems.push("STRIPE_WEBHOOK_SECRET is set without STRIPE_SECRET_KEY. Set both, or neither.");
  }
  if (key && !/^[sr]k_\w+$/.test(key)) {
    problems.push("STRIPE_SECRET_KEY must be a secret or restricted key: sk_… or rk_….");
  }
  if (key && !/^whsec_\S+$/.test(webhookSecret)) {
    problems.push("STRIPE_WEBHOOK_SECRET must be the webhook endpoint's signing secret: whsec_….");
  }
  const url = URL.parse(apiUrl);
  if (!url?.protocol.match(/^https?:$/) || url.href !== `${url.origin}/`) {
    problems.push("STRIPE_API_URL must look like https://api.stripe.com, with no path.");
  }
  return problems;
}
