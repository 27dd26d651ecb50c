import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { overloaded } from '../errors.js';
import { within } from '../within.js';

const FINAL_REPLY_MS = 1000;

export const stopping = () =>
  overloaded('This server is stopping. Send the request to another replica.');

/** Unlike a refusal, this leaves open whether the request took effect. */
const CUT_SHORT = {
  errors: [
    {
      message:
        'This server stopped before it had an answer. Send the request to another replica, with the same idempotencyKey.',
      extensions: { code: 'SERVER_STOPPED', retryable: true },
    },
  ],
};

/** Follows the requests in progress, so that a server that stops leaves none without an answer. */
export class Drain {
  /** Each entry drops its reply when the request ends, because V8 keeps a Set's old tables until a full collection. */
  readonly #open = new Set<{ reply?: FastifyReply }>();
  readonly #events = new EventEmitter<{ idle: [] }>();
  #state: 'serving' | 'leaving' | 'refusing' = 'serving';

  constructor(fastify: FastifyInstance) {
    fastify.addHook('onRequest', (request, reply, done) => {
      if (this.#state !== 'serving') reply.header('connection', 'close');
      if (this.#state === 'refusing' && request.url !== '/healthz') return done(stopping());
      const entry: { reply?: FastifyReply } = { reply };
      this.#open.add(entry);
      reply.raw.on('close', () => {
        entry.reply = undefined;
        this.#open.delete(entry);
        if (this.#open.size === 0) this.#events.emit('idle');
      });
      done();
    });
  }

  /** Takes new requests for `noticeMs` more, and answers all by `deadlineMs`. Returns how many it cut short. */
  async run(noticeMs: number, deadlineMs: number): Promise<number> {
    this.#state = 'leaving';
    for (const { reply } of this.#open) reply!.header('connection', 'close');
    await sleep(noticeMs);
    this.#state = 'refusing';
    await this.#idleWithin(deadlineMs - noticeMs);

    const { size } = this.#open;
    for (const { reply } of this.#open)
      if (!reply!.raw.headersSent) void reply!.status(503).send(CUT_SHORT);
    await this.#idleWithin(FINAL_REPLY_MS);
    return size;
  }

  async #idleWithin(ms: number): Promise<void> {
    if (this.#open.size > 0) await within(ms, once(this.#events, 'idle'));
  }
}
