// Real Nomad agents. By default one probes cloud metadata, Consul, Vault, Docker and an update
// server, so each line of this configuration matters.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { networkInterfaces, tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '../../programs.js';

/** A client that runs as root creates cgroups on the host. */
const UNPRIVILEGED = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

/** Nothing listens on `port + 99`. Consul and Docker are tried even when they are switched off. */
const common = (port) => `
bind_addr = "127.0.0.1"
disable_update_check = true
advertise { http = "127.0.0.1", rpc = "127.0.0.1", serf = "127.0.0.1" }
consul { address = "127.0.0.1:${port + 99}", auto_advertise = false, server_auto_join = false, client_auto_join = false }
vault { enabled = false }
reporting { license { enabled = false } }
`;

export const ACL = 'acl { enabled = true }';

export const serverConfig = (port) => `${common(port)}
ports { http = ${port}, rpc = ${port + 1}, serf = ${port + 2} }
server { enabled = true, bootstrap_expect = 1 }
`;

export const clientConfig = (
  port,
  position,
  { nodeClass, datacenter, nodePool, settings = '' },
) => `${common(port)}
datacenter = "${datacenter}"
ports { http = ${port + 10 + position} }
plugin "raw_exec" { config { enabled = true } }
plugin "docker" { config { endpoint = "tcp://127.0.0.1:${port + 99}" } }
client {
  enabled = true
  servers = ["127.0.0.1:${port + 1}"]
  network_interface = "lo"
  node_class = "${nodeClass}"
  node_pool = "${nodePool}"
  cpu_total_compute = 4000
  memory_total_mb = 4096
  reserved { cpu = 500, memory = 512 }
  host_network "ipv4" { cidr = "127.0.0.0/8" }
  ${settings}
  options = {
    "fingerprint.denylist" = "env_aws,env_gce,env_azure,env_digitalocean,consul,vault"
    "driver.allowlist" = "raw_exec"
  }
}
`;

export function makeFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'berth-nomad-'));
  if (UNPRIVILEGED.uid) chownSync(folder, UNPRIVILEGED.uid, UNPRIVILEGED.gid);
  return folder;
}

export function runNomad(folder, args) {
  if (Object.keys(networkInterfaces()).join() !== 'lo')
    throw new Error('Nomad may reach only loopback. Use: npm run integration');
  const env = { PATH: '/usr/bin:/bin', HOME: folder, TMPDIR: folder };
  return spawn(findProgram('nomad'), args, { cwd: folder, env, ...UNPRIVILEGED });
}

function descendantsOf(pid) {
  try {
    return readdirSync(`/proc/${pid}/task`)
      .flatMap((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').split(' '))
      .filter(Boolean)
      .flatMap((child) => [Number(child), ...descendantsOf(child)]);
  } catch {
    return [];
  }
}

export function startAgent(folder, name, config) {
  const file = join(folder, `${name}.hcl`);
  writeFileSync(file, config, { mode: 0o644 });
  const dataDir = join(folder, name);
  const child = runNomad(folder, ['agent', '-config', file, '-data-dir', dataDir, '-node', name]);
  const exited = once(child, 'exit');
  const isAlive = () => child.exitCode === null && child.signalCode === null;
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));

  return {
    lastLines: () => `${name}: ${log.slice(-2000)}`,
    /** As when its machine is terminated: tasks and their helpers would outlive the agent. */
    async kill() {
      if (!isAlive()) return;
      const orphans = descendantsOf(child.pid);
      child.kill('SIGKILL');
      for (const pid of orphans) {
        try {
          process.kill(pid, 'SIGKILL');
        } catch {
          // It has just ended.
        }
      }
      await exited;
    },
  };
}
