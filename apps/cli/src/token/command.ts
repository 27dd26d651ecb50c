import type { CreatedToken, Role, Token } from '@berth/client';
import type { Command } from 'commander';
import { byName } from '../by-name.js';
import { Client } from '../client/client.js';
import type { ServerFlags } from '../client/target.js';
import { listCollector } from '../flags/collectors.js';
import { withServer } from '../flags/server.js';
import { keywordParser, parseText } from '../flags/shared.js';
import { formatTable, print, printJson, printNote } from '../output.js';

const ROLES = ['auditor', 'placer', 'operator', 'admin'];

const TOKEN = '{ id name role clusterIds tenant createdAt createdBy revokedAt }';
const CREATE = `mutation ($input: TokenInput!) { createToken(input: $input) { token ${TOKEN} secret } }`;
const LIST = `{ tokens ${TOKEN} }`;
const REVOKE = `mutation ($id: ID!) { revokeToken(id: $id) ${TOKEN} }`;

interface CreateFlags extends ServerFlags {
  readonly role: Role;
  readonly cluster?: string[];
  readonly tenant?: string;
}

const clustersOf = ({ clusterIds }: Token) => (clusterIds ? byName(clusterIds).join(', ') : 'all');

async function create(name: string, flags: CreateFlags): Promise<void> {
  const client = await Client.fromFlags(flags);
  const input = { name, role: flags.role, clusterIds: flags.cluster, tenant: flags.tenant };
  const created = await client.request<CreatedToken>(CREATE, { input });
  if (flags.json) return printJson(created);
  const { token, secret } = created;
  printNote(
    `Created "${token.name}": ${token.role.toLowerCase()}, clusters: ${clustersOf(token)}${token.tenant === null ? '' : `, tenant: ${token.tenant}`}.`,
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
    token.revokedAt ?? '-',
  ]);
  print(formatTable([['Id', 'Name', 'Role', 'Clusters', 'Tenant', 'Created', 'Revoked'], ...rows]));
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
    .argument('<name>', 'recorded as the actor of what it does')
    .requiredOption('--role <role>', ROLES.join(', '), keywordParser(...ROLES))
    .option('--cluster <id...>', 'limit it to these clusters', listCollector(parseText))
    .option('--tenant <id>', 'limit it to this tenant', parseText)
    .action(create);
  token.command('list').description('list the tokens, revoked ones included').action(list);
  token
    .command('revoke')
    .description('revoke a token, from its next request on')
    .argument('<id-or-name>')
    .action(revoke);

  for (const command of token.commands) withServer(command);
}
