import { GraphQLError } from 'graphql';

/** Each limit's name in `extensions.limit`, what is said of its figure, and what to do. */
const WORDING = {
  bodyBytes: [
    'The body has # bytes',
    'Leave out white space and optional fields, or split the cluster or the batch.',
  ],
  jsonDepth: ['The body is nested # levels deep', 'Flatten the variables.'],
  jsonValues: ['The body has # JSON values', 'Leave out optional fields, or split the cluster.'],
  queryLength: ['The query has # characters', 'Pass large inputs as variables.'],
  queryLines: ['The query has # lines', 'Pass large inputs as variables.'],
  queryTokens: ['The query has # tokens', 'Pass large inputs as variables.'],
  queryNesting: ['The query nests its brackets # deep', 'Flatten it.'],
  operations: ['The query has # operations', 'Send only the one that is to run.'],
  fragments: ['The query has # fragments', 'Send only those that it uses.'],
  repeats: ['The query asks for one field # times in one place', 'Ask for it once.'],
  selections: ['The query has # selections', 'Ask for fewer fields, or split the request.'],
  expandedSelections: [
    'The query has # selections once its fragments are written out',
    'Spread fewer fragments, or split the request.',
  ],
  depth: ['The query is # fields deep', 'Ask for the inner fields in another request.'],
  cost: [
    'The operation costs #',
    'Lower "first", ask for fewer fields inside lists, or split the request.',
  ],
  replySize: [
    'The reply reached a size of #',
    'Lower "first", ask for fewer fields inside lists, or ask for each large field once.',
  ],
} as const;

const figure = (count: number) => count.toLocaleString('en-US');

/** The request is too large ever to be served. Except with `replySize`, nothing of it has run. */
export class LimitError extends GraphQLError {
  constructor(limit: keyof typeof WORDING, maximum: number, reached: number, advice?: string) {
    const [finding, usualAdvice] = WORDING[limit];
    const actual = Math.min(reached, Number.MAX_SAFE_INTEGER);
    super(
      `${finding.replace('#', figure(actual))}, and the limit is ${figure(maximum)}. ${advice ?? usualAdvice}`,
      { extensions: { code: 'LIMIT_EXCEEDED', limit, maximum, actual, retryable: false } },
    );
  }
}

export function requireWithin(limit: keyof typeof WORDING, maximum: number, actual: number): void {
  if (actual > maximum) throw new LimitError(limit, maximum, actual);
}
