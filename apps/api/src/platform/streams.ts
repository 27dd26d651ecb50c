import type { FastifyReply } from 'fastify';

/** For downloads, whose reader may be a person with a pager. */
export const MAX_STREAM_STALL_SECONDS = 600;

/** Calls `done` once the reply is sent or its client has gone. A client that takes nothing for `stallSeconds` is cut off. */
export function whenSent(reply: FastifyReply, stallSeconds: number, done: () => void): void {
  const { socket } = reply.request.raw;
  if (socket.destroyed) return done();
  // A reply that waits behind another on its connection is not told when that closes.
  const finish = () => {
    socket.off('close', finish);
    reply.raw.off('close', finish);
    done();
  };
  socket.once('close', finish);
  reply.raw.once('close', finish);
  reply.raw.setTimeout(stallSeconds * 1000, () => socket.destroy());
}
