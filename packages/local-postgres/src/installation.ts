import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isRoot } from './account.js';
import { shellQuote } from './files.js';

/** Where set-up installs conda-forge's build. Root's home is closed to the user Postgres runs as. */
export function condaPrefix(): string {
  if (isRoot()) return '/opt/berth/postgresql';
  const dataHome = process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share');
  return join(dataHome, 'berth', 'postgresql');
}

/** What to tell someone for whom `findPostgresBinaries` found nothing. */
export function missingBinariesMessage(): string {
  if (process.platform === 'win32') {
    return 'Berth cannot run its own PostgreSQL on Windows. Use WSL, or set DATABASE_URL.';
  }
  const chosen = process.env.BERTH_POSTGRES_BIN;
  if (chosen) {
    const user = isRoot() ? 'an unprivileged user' : 'this user';
    return (
      `BERTH_POSTGRES_BIN is ${chosen}, which has no initdb, pg_ctl and postgres that ${user} ` +
      `can run. Correct it or unset it. To install PostgreSQL, run: ${installCommand()}`
    );
  }
  return `PostgreSQL's server programs were not found. To install them, run: ${installCommand()}`;
}

function installCommand(): string {
  const sudo = isRoot() ? '' : 'sudo ';
  if (process.platform === 'darwin') return 'brew install postgresql@17';
  if (existsSync('/usr/bin/apt-get')) return `${sudo}apt-get install -y postgresql`;
  if (existsSync('/usr/bin/dnf')) return `${sudo}dnf install -y postgresql-server`;
  if (existsSync('/usr/bin/pacman')) return `${sudo}pacman -S postgresql`;
  if (existsSync('/sbin/apk')) return `${sudo}apk add postgresql`;
  return `micromamba create -y -p ${shellQuote(condaPrefix())} -c conda-forge postgresql`;
}
