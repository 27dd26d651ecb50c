import { z } from '@berth/sdk';

const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export interface UrlRules {
  /** A correct URL, for messages. */
  readonly example: string;
  /** The options that credentials belong in, for messages. */
  readonly credentials: string;
  /** What may follow the port. Default: any path, without a query. */
  readonly ending?: { readonly pattern: RegExp; readonly problem: string };
}

/** Why credentials must not be sent to this address. */
export function urlProblem(
  text: string,
  { example, credentials, ending }: UrlRules,
): string | undefined {
  const form = `must be a URL such as ${example}`;
  if (!URL.canParse(text)) return form;
  const { protocol, hostname, username, password, pathname, search, hash } = new URL(text);
  if (protocol !== 'https:' && protocol !== 'http:') return form;
  if (username || password) return `must not hold credentials; use ${credentials}`;
  if (protocol === 'http:' && !LOOPBACK_HOST.test(hostname)) {
    return 'must use https; http is accepted only for loopback';
  }
  const { pattern, problem } = ending ?? { pattern: /^[^?#]*$/, problem: form };
  return pattern.test(pathname + search + hash) ? undefined : problem;
}

/** An option that takes such an address, and gives its origin. */
export const originOption = (rules: UrlRules) =>
  z.string().transform((text, context) => {
    const problem = urlProblem(text, rules);
    if (problem === undefined) return new URL(text).origin;
    context.addIssue(problem);
    return z.NEVER;
  });
