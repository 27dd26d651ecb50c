// Takes Berth's webhook. It stores each order or removal before it answers, and then carries it out.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { handlers } from './machines.js';
import { settings } from './settings.js';

const MAX_BODY_BYTES = 8 * 2 ** 20;
const RETRY_MS = 30_000;

const { host, port, stateDir } = settings;
const webhook = new Webhook(settings.secret);
const fileOf = (id) => join(stateDir, `${encodeURIComponent(id)}.json`);

/** By action id. A task is an action and how far it has got. */
const tasks = new Map();
const busy = new Set();

function save(task) {
  const file = fileOf(task.action.id);
  writeFileSync(`${file}.new`, JSON.stringify(task), { flush: true });
  renameSync(`${file}.new`, file);
  tasks.set(task.action.id, task);
}

async function work(id) {
  if (busy.has(id)) return;
  busy.add(id);
  try {
    const task = tasks.get(id);
    await handlers[task.action.kind](task, save);
    // The action no longer awaits the client, so a message that comes again will start nothing.
    rmSync(fileOf(id));
    tasks.delete(id);
    console.log(`${id}: done`);
  } catch (error) {
    console.error(`${id}: ${error.message}. It will be tried again.`);
  } finally {
    busy.delete(id);
  }
}

/** Gives the status of the reply. */
async function receive(request) {
  if (request.method !== 'POST') return 405;
  if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) return 413;
  const body = await text(request);
  let message;
  try {
    // This also refuses a signature that is more than five minutes old.
    message = webhook.verify(body, request.headers);
  } catch {
    return 401;
  }
  const { type, data: action } = message;
  if (type !== 'action.awaiting_client' || !Object.hasOwn(handlers, action.kind)) return 204;
  if (!tasks.has(action.id)) save({ action });
  void work(action.id);
  return 204;
}

mkdirSync(stateDir, { recursive: true });
for (const name of readdirSync(stateDir).filter((one) => one.endsWith('.json'))) {
  const task = JSON.parse(readFileSync(join(stateDir, name), 'utf8'));
  tasks.set(task.action.id, task);
}

const server = createServer((request, response) => {
  void receive(request)
    .catch((error) => {
      console.error(error.message);
      return 500;
    })
    .then((status) => response.writeHead(status).end());
});

// The work waits for the port, so that a second copy which is started by mistake does nothing.
server.listen(port, host, () => {
  console.log(`Listening on port ${server.address().port}`);
  const resume = () => tasks.forEach((_, id) => void work(id));
  resume();
  setInterval(resume, RETRY_MS);
});
