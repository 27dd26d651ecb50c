// Carries out orders and removals with the user's two commands.
import { spawn } from 'node:child_process';
import { isAwaited, report } from './berth.js';
import { settings } from './settings.js';

const COMMAND_TIMEOUT_MS = 600_000;
/** This is EX_TEMPFAIL, by which the start command says that the flavor is sold out. */
const OUT_OF_CAPACITY = 75;

/** Gives the exit code, or null if the command was killed. No shell sees the values. */
function run(command, { id, clusterId, poolId, labels = {} }, more) {
  const env = {
    ...process.env,
    BERTH_ACTION_ID: id,
    BERTH_CLUSTER_ID: clusterId,
    BERTH_POOL_ID: poolId ?? '',
    BERTH_LABELS: JSON.stringify(labels),
    ...more,
  };
  const stdio = ['ignore', 'inherit', 'inherit'];
  const child = spawn(command, [], { env, stdio, timeout: COMMAND_TIMEOUT_MS, killSignal: 9 });
  return new Promise((resolve) => {
    child.on('exit', resolve).on('error', (error) => {
      console.error(error.message);
      resolve(127);
    });
  });
}

/**
 * No machine is started twice. If a command is cut short, its machine may exist, so it counts as
 * delivered. Berth notices if its node never joins, and orders another.
 */
async function startMachines(task, save) {
  const { action } = task;
  task.begun ??= 0;
  while (task.begun < action.count && !task.failure) {
    if (!(await isAwaited(action))) return;
    task.begun++;
    save(task);
    const code = await run(settings.startCommand, action, {
      BERTH_MACHINE_NAME: `berth-${action.id}-${task.begun}`,
      BERTH_FLAVOR_ID: action.flavorId,
      BERTH_ZONE: action.zone ?? '',
    });
    if (code) {
      task.failure = {
        result: code === OUT_OF_CAPACITY ? 'OUT_OF_CAPACITY' : 'FAILED',
        reason: `The start command exited with ${code}.`,
        delivered: task.begun - 1,
      };
    }
    save(task);
  }
  await report(action, task.failure ?? { result: 'SUCCEEDED' });
}

/** A failure is not reported, since Berth would give work to a machine that may be on its way out. */
async function endMachine({ action }) {
  if (!(await isAwaited(action))) return;
  const code = await run(settings.endCommand, action, {
    BERTH_NODE_ID: action.nodeId,
    BERTH_NODE_NAME: action.nodeName ?? action.nodeId,
  });
  if (code !== 0) throw new Error(`The end command ${code ? `exited with ${code}` : 'was killed'}`);
  await report(action, { result: 'SUCCEEDED' });
}

export const handlers = { NODE_ORDER: startMachines, NODE_REMOVAL: endMachine };
