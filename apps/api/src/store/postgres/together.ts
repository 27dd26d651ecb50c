/**
 * Waits for statements that were sent without waiting for one another, and so took one round trip.
 * Postgres runs a connection's statements in the order sent. After a failure the rest fail too, so
 * the error to throw is the first by position.
 */
export async function together<const Sent extends readonly unknown[]>(...sent: Sent) {
  for (const result of await Promise.allSettled(sent))
    if (result.status === 'rejected') throw result.reason;
  return Promise.all(sent);
}
