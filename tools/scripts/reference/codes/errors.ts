import type { ProblemCode } from '../../../../apps/api/dist/store/audit/findings.js';
import type { CodeTable, Entry } from './table.js';

export const ERRORS: readonly CodeTable[] = [
  {
    heading: 'Errors',
    about:
      'An error has `extensions.code`, `extensions.retryable` and, where one input is at fault, `extensions.field`. Not fitting is an answer, and no error. After a retryable error, send the same request with the same `idempotencyKey`.',
    codes: {
      BAD_USER_INPUT: [
        'An input is wrong, or past its limit. Nothing has changed.',
        'Mend the field that the message names.',
      ],
      UNAUTHENTICATED: [
        'There is no token, or it is unknown, expired or revoked. The HTTP status is 401.',
        'Send a valid token.',
      ],
      FORBIDDEN: [
        "The token's role, clusters or tenant do not cover the request.",
        'Use a token that does.',
      ],
      NOT_FOUND: [
        'There is no such cluster, node, workload, pool, flavor, reservation, decision, action or token, or the token may not see it.',
        'Check the id.',
      ],
      CONFLICT: [
        'It is not possible in the present state, such as confirming a released reservation.',
        'Read the state again.',
      ],
      IDEMPOTENCY_CONFLICT: [
        'The key was first used with other input.',
        'Send that input, or use a new key.',
      ],
      STRATEGY_FAILED: [
        'A filter failed while capacity was counted, or a plan ran out of time.',
        'Mend the plugin that the message names, or ask for less.',
      ],
      LIMIT_EXCEEDED: [
        'The request, or its reply, is too large. `extensions` has the `limit`, its `maximum` and the `actual` figure.',
        'Lower `first`, ask for fewer fields, or split the request.',
      ],
      STALE_SNAPSHOT: [
        "The cluster's state is too old or missing. The message says why.",
        'Retry. If it lasts, run `berth check`.',
      ],
      DATABASE_UNAVAILABLE: [
        'Postgres did not answer. Nothing is acknowledged, but a commit may have got through.',
        'Retry with the same key.',
      ],
      SIGN_IN_UNAVAILABLE: [
        "Berth lacks the provider's keys to check the JWT. Nothing ran.",
        'Retry, or use an API token.',
      ],
      OVERLOADED: [
        'A rate limit is used up, too many requests, jobs, subscriptions or holds are waiting, or the replica is stopping.',
        'Retry after a pause, or after `extensions.retryAfterSeconds` if that is given.',
      ],
      SERVER_STOPPED: [
        'The replica stopped before it had an answer. The request may have taken effect.',
        'Retry with the same key.',
      ],
      INTERNAL_SERVER_ERROR: [
        'There is a fault in Berth.',
        "Find the cause in the server's log, by the reply's `X-Request-Id`.",
      ],
      GRAPHQL_PARSE_FAILED: ['The query is not GraphQL.', 'Mend its syntax.'],
      GRAPHQL_VALIDATION_FAILED: [
        'The query does not fit the schema.',
        "Mend it, or check the server's release.",
      ],
      BAD_REQUEST: ['The HTTP request is not one that GraphQL takes.', 'Post JSON with a `query`.'],
    },
  },
  {
    heading: 'Errors of the typed client',
    about:
      "`@berth/client` throws a `BerthClientError` with the server's code, or one of these. It retries by itself what is safe to repeat.",
    codes: {
      NO_ANSWER: [
        'The connection failed or was cut.',
        "Retry with the error's `idempotencyKey`, if it is `retryable`.",
      ],
      TIMEOUT: ['The attempt took longer than `timeoutSeconds`.', 'Retry in the same way.'],
      BAD_RESPONSE: [
        'Something other than Berth answered. The error has the HTTP `status`.',
        'Check the URL and the proxy.',
      ],
    },
  },
  {
    heading: 'Problems in the history',
    about:
      '`berth audit verify` and `Query.verifyHistory` report these. Unless a remedy is given, the database has been changed by something other than Berth, so compare it with a backup.',
    codes: {
      ENTRY_ALTERED: ['An entry has been edited or moved.'],
      ENTRY_MISSING: ['An entry has been removed.'],
      HEAD_MISMATCH: ['The log does not end where its cluster says.'],
      SNAPSHOT_ALTERED: ['The snapshot of a decision is missing, or does not match its hash.'],
      POLICY_ALTERED: ['The policy of a decision is missing, or does not match its hash.'],
      CHECKPOINT_ALTERED: ['A saved ledger is not what the log gives.'],
      ROW_ALTERED: ['A decision, a reservation, an action or a token is not what the log gives.'],
      KEPT_HEAD_MISMATCH: [
        'The log is not the one whose head you kept.',
        'After a restore, go on from the heads of that backup. Otherwise the history has been written anew.',
      ],
      KEPT_HEAD_PRUNED: [
        'Retention has passed every head that you gave, so they prove nothing.',
        'Save heads more often than retention cuts.',
      ],
    } satisfies Record<ProblemCode, Entry>,
  },
];
