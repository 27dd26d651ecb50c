import type { CreatedToken, Role, Token } from '@berth/client';
import { z } from '@berth/sdk';
import { InvalidArgumentError, type Command } from 'commander';
import { byName } from '../by-name.js';
import { Client } from '../client/client.js';
import type { ServerFlags } from '../client/target.js';
import { listCollector } from '../flags/collectors.js';
import { parseSeconds } from '../flags/quantities.js';
import { withServer } from '../flags/server.js';
import { keywordParser, parseText } from '../flags/shared.js';
import { formatTable, print, printJson, printNote } from '../output.js';

const ROLES = ['auditor', 'placer', 'operator', 'admin'];

const TOKEN =
  '{ id name role clusterIds tenant createdAt createdBy expiresAt lastUsedAt revokedAt }';
const CREATE = `mutation ($input: TokenInput!) { createToken(input: $input) { token ${TOKEN} secret } }`;
const LIST = `{ tokens ${TOKEN} }`;
const REVOKE = `mutation ($id: ID!) { revokeToken(id: $id) ${TOKEN} }`;

interface CreateFlags extends ServerFlags {
  readonly role: Role;
  readonly cluster?: string[];
  readonly tenant?: string;
  readonly expires?: string;
}

const timeSchema = z.union([z.iso.datetime({ offset: true }), z.iso.date()]);

/** A bare number is refused, since it could be meant as days or as a year. */
function parseExpiry(written: string): string {
  const isDuration = /^[\d.]+[a-z]+$/i.test(written);
  const time = new Date(isDuration ? Date.now() + parseSeconds(written) * 1000 : written);
  if ((isDuration || timeSchema.safeParse(written).success) && time.getUTCFullYear() <= 9999)
    return time.toISOString();
  throw new InvalidArgumentError('Write it like 90d, 12h, 2027-03-01 or 2027-03-01T12:00:00Z.');
}

function expiryOf({ expiresAt }: Token): string {
  if (expiresAt === null) return 'never';
  return Date.parse(expiresAt) <= Date.now() ? `${expiresAt} (expired)` : expiresAt;
}

const clustersOf = ({ clusterIds }: Token) => (clusterIds ? byName(clusterIds).join(', ') : 'all');

async function create(name: string, flags: CreateFlags): Promise<void> {
  const client = await Client.fromFlags(flags);
  const { role, cluster: clusterIds, tenant, expires: expiresAt } = flags;
  const input = { name, role, clusterIds, tenant, expiresAt };
  const created = await client.request<CreatedToken>(CREATE, { input });
  if (flags.json) return printJson(created);
  const { token, secret } = created;
  printNote(
    `Created "${token.name}": ${token.role.toLowerCase()}, clusters: ${clustersOf(token)}${token.tenant === null ? '' : `, tenant: ${token.tenant}`}${token.expiresAt === null ? '' : `, expires: ${token.expiresAt}`}.`,
  );
  printNote('Its secret is shown only this once.');
  print(secret);
}

async function list(flags: ServerFlags): Promise<void> {
  const client = await Client.fromFlags(flags);
  const tokens = await client.request<Token[]>(LIST);
  if (flags.json) return printJson(tokens);
  if (tokens.length === 0) return print('There are no tokens; berth token create makes one.');
  const rows = tokens.map((token) => [
    token.id,
    token.name,
    token.role.toLowerCase(),
    clustersOf(token),
    token.tenant ?? 'all',
    token.createdAt,
    expiryOf(token),
    token.lastUsedAt ?? '-',
    token.revokedAt ?? '-',
  ]);
  print(
    formatTable([
      ['Id', 'Name', 'Role', 'Clusters', 'Tenant', 'Created', 'Expires', 'Last used', 'Revoked'],
      ...rows,
    ]),
  );
}

async function revoke(idOrName: string, flags: ServerFlags): Promise<void> {
  const client = await Client.fromFlags(flags);
  const tokens = await client.request<Token[]>(LIST);
  // A name is free again once its token is revoked, so only its newest holder can be valid.
  const found =
    tokens.find(({ id }) => id === idOrName) ?? tokens.findLast(({ name }) => name === idOrName);
  // Not quoted: it may be a secret, given by mistake.
  if (!found) throw new Error('No token has that id or name; berth token list shows them.');
  const token = await client.request<Token>(REVOKE, { id: found.id });
  if (flags.json) return printJson(token);
  print(`Revoked "${token.name}" (${token.id}).`);
}

export function addTokenCommand(program: Command): void {
  const token = program.command('token').description("manage a server's API tokens, as an admin");
  token
    .command('create')
    .description('make a token, and print its secret alone on stdout')
    .argument('<name>', 'its name, which is recorded as the actor of what it does')
    .requiredOption('--role <role>', `what it may do: ${ROLES.join(', ')}`, keywordParser(...ROLES))
    .option(
      '--cluster <id...>',
      'limit it to these clusters; repeatable (default: all)',
      listCollector(parseText),
    )
    .option('--tenant <id>', 'limit it to this tenant', parseText)
    .option(
      '--expires <when>',
      'when it stops working: a duration such as 90d, a date or a time (default: never)',
      parseExpiry,
    )
    .action(create);
  token.command('list').description('list the tokens, revoked ones included').action(list);
  token
    .command('revoke')
    .description('revoke a token, from its next request on')
    .argument('<id-or-name>', "the token's id or name")
    .action(revoke);

  for (const command of token.commands) withServer(command);
}
