export { findPostgresBinaries } from './binaries.js';
export { defaultDataDir } from './data-dir.js';
export { condaPrefix, missingBinariesMessage } from './installation.js';
export { startLocalPostgres } from './local-postgres.js';
export type { LocalPostgres, LocalPostgresOptions } from './local-postgres.js';
