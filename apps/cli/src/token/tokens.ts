// The server's token operations.
import type { Client } from '../client/client.js';

export interface Token {
  readonly id: string;
  readonly name: string;
  readonly role: string;
  /** Null for all. */
  readonly clusterIds: readonly string[] | null;
  readonly tenant: string | null;
  readonly createdAt: string;
  readonly createdBy: string;
  readonly revokedAt: string | null;
}

export interface TokenInput {
  readonly name: string;
  readonly role: string;
  readonly clusterIds: readonly string[] | undefined;
  readonly tenant: string | undefined;
}

const TOKEN = '{ id name role clusterIds tenant createdAt createdBy revokedAt }';

export function createToken(client: Client, input: TokenInput) {
  return client.request<{ token: Token; secret: string }>(
    `mutation ($input: TokenInput!) { createToken(input: $input) { token ${TOKEN} secret } }`,
    { input },
  );
}

export function listTokens(client: Client): Promise<Token[]> {
  return client.request(`{ tokens ${TOKEN} }`);
}

export async function revokeToken(client: Client, idOrName: string): Promise<Token> {
  const tokens = await listTokens(client);
  // A name is free again once its token is revoked, so only its newest holder can be valid.
  const token =
    tokens.find(({ id }) => id === idOrName) ?? tokens.findLast(({ name }) => name === idOrName);
  // Not quoted: it may be a secret, given by mistake.
  if (!token) throw new Error('No token has that id or name; berth token list shows them.');
  return client.request(`mutation ($id: ID!) { revokeToken(id: $id) ${TOKEN} }`, { id: token.id });
}
