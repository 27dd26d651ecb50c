// The server's token operations.
import type { CreatedToken, Token, TokenInput } from '@berth/client';
import type { Client } from '../client/client.js';

const TOKEN = '{ id name role clusterIds tenant createdAt createdBy revokedAt }';

export function createToken(client: Client, input: TokenInput) {
  return client.request<CreatedToken>(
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
