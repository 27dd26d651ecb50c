export const TOKEN = 'token-for-the-benchmark';

export const PUT =
  'mutation ($id: ID!, $inventory: JSON!) { putInventory(clusterId: $id, inventory: $inventory) { id } }';
const CREATE_TOKEN = 'mutation ($input: TokenInput!) { createToken(input: $input) { secret } }';

export function headersFor(token: string) {
  return { 'content-type': 'application/json', authorization: `Bearer ${token}` };
}

/** The value of the request's only field. */
export function resultOf<Value>(reply: unknown): Value {
  const { data, errors } = reply as { data: Record<string, Value>; errors?: [Error] };
  if (errors) throw new Error(errors[0].message);
  return Object.values(data)[0]!;
}

/** Calls the GraphQL API at `url`, as the admin unless another token is given. */
export function apiAt(url: string) {
  async function post<Value>(body: string | Buffer, token = TOKEN): Promise<Value> {
    const response = await fetch(url, { method: 'POST', headers: headersFor(token), body });
    return resultOf(await response.json());
  }
  const send = <Value>(query: string, variables?: object, token?: string) =>
    post<Value>(JSON.stringify({ query, variables }), token);
  const put = (id: string, inventory: object) => send(PUT, { id, inventory });
  const createToken = async (name: string, role: string, clusterIds?: string[]) =>
    (await send<{ secret: string }>(CREATE_TOKEN, { input: { name, role, clusterIds } })).secret;
  return { url, post, send, put, createToken };
}
