// Runs the built command as a user would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, inject } from 'vitest';

const BIN = join(inject('bundle'), 'apps/cli/bin/berth.js');
const OWN_VARIABLE = /^(BERTH_|HOST$|PORT$|DATABASE_URL$)/;

/** A temporary working folder, in which commands see none of the developer's own settings. */
export class Workspace {
  folder = mkdtempSync(join(tmpdir(), 'berth-cli-'));
  dataDir = join(this.folder, 'data');
  #running = new Set();

  constructor(files = {}) {
    // Under root, Postgres runs as another user, who must be able to pass through.
    chmodSync(this.folder, 0o755);
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  write(name, content) {
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    writeFileSync(join(this.folder, name), text);
  }

  /** `command` is split at spaces, unless it is a list. */
  start(command, env = {}) {
    const args = typeof command === 'string' ? command.split(' ') : command;
    return this.#spawn(process.execPath, [BIN, ...args], env);
  }

  shell(script, env = {}) {
    return this.#spawn('bash', ['--norc', '-c', script], env).ended;
  }

  #spawn(program, args, env) {
    const inherited = Object.entries(process.env).filter(([name]) => !OWN_VARIABLE.test(name));
    const child = spawn(program, args, {
      cwd: this.folder,
      env: { ...Object.fromEntries(inherited), BERTH_DATA_DIR: this.dataDir, ...env },
    });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
    const stop = (signal = 'SIGTERM') => {
      child.kill(signal);
      return ended;
    };
    this.#running.add(stop);
    return { child, output, ended, stop };
  }

  run(command, env = {}) {
    return this.start(command, env).ended;
  }

  async json(command, env = {}) {
    const { stdout, stderr } = await this.run(`${command} --json`, env);
    if (stdout === '') throw new Error(stderr);
    return JSON.parse(stdout);
  }

  /** Resolves once the server has printed its banner. */
  async serve(flags = '', env = {}) {
    const { child, output, ended, stop } = this.start(`serve --port 0 ${flags}`.trim(), env);
    await Promise.race([once(child.stdout, 'data'), ended]);
    const url = /GraphQL +(\S+)\/graphql/.exec(output.stdout)?.[1];
    if (!url) throw new Error(`The server did not start: ${output.stderr}`);
    const tokenFile = /Admin token +in (.+)/.exec(output.stdout)?.[1];
    const token = tokenFile
      ? readFileSync(tokenFile, 'utf8').trim()
      : /#token=(\S+)/.exec(output.stdout)?.[1];
    const reload = async () => {
      const logged = output.stderr.length;
      child.kill('SIGHUP');
      await expect.poll(() => output.stderr.slice(logged), { timeout: 30_000 }).toMatch('Reloaded');
    };
    return { url, banner: output.stdout, token, stop, reload };
  }

  async remove() {
    await Promise.all([...this.#running].map((stop) => stop()));
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export async function graphql({ url, token }, query, variables = {}) {
  const response = await fetch(`${url}/graphql`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = await response.json();
  if (errors) throw new Error(errors[0].message);
  return data;
}
