import type { Environment } from '../environment.js';

/** Berth's own, and those that the tools of Postgres, Nomad and the clouds read. */
export const CREDENTIAL_NAME = /TOKEN|SECRET|PASSW|CREDENTIAL|_KEY|_AUTH|^DATABASE_URL$/i;

/**
 * The environment of a plugin's process. A strategy or a filter needs no credential, and what it
 * prints or throws reaches the log and the stored decision.
 */
export function pluginEnvironment(env: Environment, withheld: readonly string[]): Environment {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !CREDENTIAL_NAME.test(name) && !withheld.includes(name)),
  );
}
