import type { LogHead, Verification } from '@berth/api';
import { plural } from '@berth/engine';
import { BerthError, messageOf } from '@berth/sdk';
import { byName } from '../by-name.js';
import { findTarget, type ServerFlags } from '../client/target.js';
import { formatTable, paragraphs, print, printJson, printNote } from '../output.js';
import { formatHead, readHeads } from './heads.js';
import { bodyOf, refusalOf, send } from './http.js';
import { hasContent, writeWhole } from './whole-file.js';

const EXIT_NOT_INTACT = 2;

export interface VerifyFlags extends ServerFlags {
  readonly cluster?: string;
  readonly databaseUrl?: string;
  readonly heads?: readonly string[];
  readonly head?: readonly LogHead[];
  readonly saveHeads?: string;
}

const VERIFY = `query ($clusterId: ID, $heads: [LogHeadInput!]) {
  verifyHistory(clusterId: $clusterId, heads: $heads) {
    intact
    logs {
      clusterId head { clusterId sequence hash } entries snapshots prunedThrough keptHeadsMatched
      problemCount problems { code sequence message }
    }
  }
}`;

async function onServer(flags: VerifyFlags, heads: readonly LogHead[]): Promise<Verification> {
  const target = await findTarget(flags);
  const response = await send(target, 'graphql', {
    query: VERIFY,
    variables: { clusterId: flags.cluster, heads },
  });
  const body = (await bodyOf(response)) as { data?: { verifyHistory?: Verification } } | undefined;
  if (body?.data?.verifyHistory) return body.data.verifyHistory;
  throw refusalOf(target, response, body);
}

async function onDatabase(
  url: string,
  cluster: string | undefined,
  heads: readonly LogHead[],
): Promise<Verification> {
  // The driver would take a mistyped URL apart and quote pieces of it, password included.
  if (!/^postgres(ql)?:\/\//.test(url))
    throw new Error('--database-url must start with postgres://');
  const { verifyHistory } = await import('@berth/api');
  const verification = await verifyHistory(url, {
    clusterIds: cluster === undefined ? undefined : [cluster],
    heads,
  }).catch((error: unknown) => {
    const cause = (
      error instanceof BerthError ? (error.cause ?? error) : error
    ) as NodeJS.ErrnoException;
    throw new Error(
      `Cannot read the history (${messageOf(cause) || cause.code}). Check --database-url, and that its role may read Berth's tables.`,
    );
  });
  if (verification.logs.length > 0) return verification;
  throw new Error(`--cluster: the database has no cluster "${cluster}".`);
}

/** The heads in all the files. Those about to be replaced count too, or a rewrite would erase its own proof. */
async function filedHeads({ heads: paths = [], saveHeads }: VerifyFlags): Promise<LogHead[]> {
  const files = await Promise.all(paths.map((path) => readHeads(path, '--heads')));
  if (saveHeads !== undefined && (await hasContent(saveHeads)))
    files.push(await readHeads(saveHeads, '--save-heads'));
  return [...new Map(files.flat().map((head) => [formatHead(head), head])).values()];
}

/** A head that went unchecked must not pass for one that matched. */
function headsToCheck(
  { cluster, head = [], heads: paths = [] }: VerifyFlags,
  inFiles: readonly LogHead[],
): LogHead[] {
  const isChecked = ({ clusterId }: LogHead) => cluster === undefined || clusterId === cluster;
  if (!head.every(isChecked)) throw new Error(`--head: it is not one of --cluster ${cluster}.`);
  const filed = inFiles.filter(isChecked);
  if (paths.length > 0 && filed.length === 0)
    throw new Error(`--heads: there is none of --cluster ${cluster}.`);
  return [...head, ...filed];
}

function formatVerification({ intact, logs }: Verification): string {
  const nameOf = ({ clusterId }: { clusterId: string | null }) => clusterId ?? '(tokens)';
  const table = formatTable([
    ['Log', 'Entries', 'Snapshots', 'Cut through', 'Kept heads', 'Problems', 'Head'],
    ...byName(logs, ({ clusterId }) => clusterId ?? '').map((log) => [
      nameOf(log),
      ...[
        log.entries,
        log.snapshots,
        log.prunedThrough,
        log.keptHeadsMatched,
        log.problemCount,
      ].map(String),
      formatHead(log.head),
    ]),
  ]);
  if (intact) {
    const unanchored = logs.filter(({ keptHeadsMatched }) => keptHeadsMatched === 0).length;
    const caveat = ` No kept head vouches for ${plural(unanchored, 'log')}, so a whole rewrite would not show; see --heads.`;
    return paragraphs(table, `The history is intact.${unanchored > 0 ? caveat : ''}`);
  }
  const problems = logs.flatMap((log) =>
    log.problems.map(({ code, sequence, message }) => [
      nameOf(log),
      String(sequence ?? '-'),
      code,
      message,
    ]),
  );
  const count = logs.reduce((sum, { problemCount }) => sum + problemCount, 0);
  return paragraphs(
    table,
    formatTable([['Log', 'Entry', 'Problem', 'What'], ...problems]),
    `The history is NOT intact: ${plural(count, 'problem')}.`,
  );
}

export async function verify(flags: VerifyFlags): Promise<void> {
  const { databaseUrl, saveHeads } = flags;
  const filed = await filedHeads(flags);
  const heads = headsToCheck(flags, filed);
  const verification = await (databaseUrl === undefined
    ? onServer(flags, heads)
    : onDatabase(databaseUrl, flags.cluster, heads));
  if (flags.json) printJson(verification);
  else print(formatVerification(verification));
  if (!verification.intact) process.exitCode = EXIT_NOT_INTACT;

  if (saveHeads === undefined) return;
  if (!verification.intact) return printNote(`${saveHeads} was not written.`);
  // The heads of logs that were not looked at carry over, or one file for both flags would lose them.
  const checked = new Set(verification.logs.map(({ clusterId }) => clusterId));
  const others = filed.filter(({ clusterId }) => !checked.has(clusterId));
  const saved = [...verification.logs.map(({ head }) => head), ...others];
  await writeWhole(saveHeads, [`${JSON.stringify(saved, null, 2)}\n`]);
  printNote(
    `Saved the heads in ${saveHeads}. Keep it where the database's owner cannot change it.`,
  );
}
