import { accessSync, constants } from 'node:fs';
import { resolve } from 'node:path';

function fail(problem) {
  console.error(`${problem}. See README.md.`);
  process.exit(1);
}

function required(name) {
  const value = process.env[name] ?? '';
  if (!value) fail(`${name} is not set`);
  return value;
}

function program(name) {
  const path = resolve(required(name));
  try {
    accessSync(path, constants.X_OK);
  } catch {
    fail(`${name} must be the path of a program, with no arguments`);
  }
  return path;
}

export const settings = {
  url: new URL('graphql', required('BERTH_URL').replace(/\/*$/, '/')),
  token: required('BERTH_TOKEN'),
  secret: required('WEBHOOK_SECRET'),
  startCommand: program('START_COMMAND'),
  endCommand: program('END_COMMAND'),
  stateDir: process.env.STATE_DIR || 'state',
  host: process.env.LISTEN_HOST || '127.0.0.1',
  port: Number(process.env.LISTEN_PORT || 8470),
};

// The commands inherit the environment, and have no need of these.
delete process.env.BERTH_TOKEN;
delete process.env.WEBHOOK_SECRET;
