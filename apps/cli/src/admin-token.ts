import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { badInput, messageOf } from '@berth/sdk';
import { secretVariable } from './environment.js';

const TOKEN_FILE = 'admin-token';
const TOKEN_BYTES = 32;

/** Refuses what an HTTP header cannot carry, since `fetch` would quote it in its own error. */
export function checkToken(token: string, source: string): string {
  if (/^[!-~]+$/.test(token)) return token;
  throw badInput(
    source,
    'must be a token of ASCII letters, digits and punctuation, with no spaces',
  );
}

export function tokenFromVariable(name: string): string | undefined {
  const token = secretVariable(name);
  return token && checkToken(token, name);
}

export const tokenFileIn = (dataDir: string) => join(dataDir, TOKEN_FILE);

/** The token that `berth serve` generated in this data folder, if it did. */
export async function readGeneratedToken(dataDir: string): Promise<string | undefined> {
  const path = tokenFileIn(dataDir);
  if (!existsSync(path)) return undefined;
  const token = (await readFile(path, 'utf8')).trim();
  return token === '' ? undefined : checkToken(token, path);
}

export async function keepGeneratedToken(dataDir: string): Promise<string> {
  const kept = await readGeneratedToken(dataDir);
  if (kept) return kept;
  const token = `berth_${randomBytes(TOKEN_BYTES).toString('base64url')}`;
  try {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    // A file that was emptied would keep its mode.
    await rm(tokenFileIn(dataDir), { force: true });
    await writeFile(tokenFileIn(dataDir), `${token}\n`, { mode: 0o600, flush: true });
  } catch (error) {
    const fix = 'Set BERTH_DATA_DIR to a folder that you can write to, or set BERTH_ADMIN_TOKEN.';
    throw new Error(`Cannot keep an admin token in ${dataDir}: ${messageOf(error)}. ${fix}`);
  }
  return token;
}

/** The default data folder is inside the working folder, which is often a repository. */
export async function keepOutOfGit(dataDir: string): Promise<void> {
  if (basename(dataDir) !== '.berth') return;
  // The file may be there already, and a folder that is read-only or was never made has nothing new.
  await writeFile(join(dataDir, '.gitignore'), '*\n', { flag: 'wx' }).catch(() => {});
}
