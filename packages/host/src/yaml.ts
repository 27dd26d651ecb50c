import {
  isAlias,
  isPair,
  isScalar,
  parseDocument,
  visit,
  type Document,
  type ErrorCode,
  type Scalar,
} from 'yaml';
import {
  commaInNumberAt,
  CURLY_QUOTE,
  curlyQuoteAt,
  ODD_SPACE,
  oddSpaceAt,
  pastedCauseOf,
  syntaxError,
  type Problem,
} from './pasted.js';

/** Keys whose values are text even when they look like numbers. */
const TEXT_KEY = /^(id|\w+Ids?|name|zone|tenant|group|storage|template|key|values?|password)$/;
const TEXT_MAP_KEY = /^(labels|nodeSelector)$/;

const QUOTE_IT = 'quote any value that holds ${NAME} or starts with a symbol';

/** The parser's own messages quote the source, which may hold a credential. */
const PROBLEMS: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: 'a backslash in double quotes starts no known escape; use single quotes',
  BAD_INDENT: 'the indentation is wrong, or a bracket is not closed',
  BLOCK_AS_IMPLICIT_KEY: 'the indentation is wrong, or a value with ": " in it needs quotes',
  DUPLICATE_KEY: 'a key is given twice; keep one',
  MISSING_CHAR: `a quote, bracket, comma or space is missing; ${QUOTE_IT}`,
  MULTIPLE_DOCS: 'a second document starts; keep one',
  TAB_AS_INDENT: 'a tab is used to indent; use spaces',
};

/** Whether `id: 007` or `version: 1.10` means what it spells. `keys` lead to it from the root. */
function meansItsSpelling({ source = '' }: Scalar, keys: readonly string[]): boolean {
  const [key = '', parent = ''] = keys.toReversed();
  if (TEXT_MAP_KEY.test(parent)) return true;
  if (parent === 'extra' || !TEXT_KEY.test(key)) return false;
  // A plugin's options are its own, and may well have a number called `value` or `vlanId`.
  return !keys.includes('options') || key === 'password' || /^0\d/.test(source);
}

/** An odd space in any place but between two words, where it may be meant. */
const MISPLACED_SPACE = new RegExp(
  `(?<=^-?|\\s-?|:)${ODD_SPACE.source}|${ODD_SPACE.source}(?=$|[\\s#])`,
);
const IN_CURLY_QUOTES = new RegExp(`^${CURLY_QUOTE.source}.*${CURLY_QUOTE.source}$`, 's');

/** YAML takes these for part of an unquoted key or value, so they change its meaning with no error. */
function pastedIntoValue(text: string, document: Document): Problem | undefined {
  // kubectl leaves such values unquoted, and they are then what the cluster really holds.
  if (document.has('apiVersion')) return undefined;
  if (!ODD_SPACE.test(text) && !CURLY_QUOTE.test(text)) return undefined;
  let found: Problem | undefined;
  visit(document, {
    Scalar(_, { type, range }) {
      if (type !== 'PLAIN') return undefined;
      const [start, end] = range!;
      const written = text.slice(start, end);
      const space = written.search(MISPLACED_SPACE);
      if (space >= 0) found = oddSpaceAt(text, start + space);
      else if (IN_CURLY_QUOTES.test(written)) found = curlyQuoteAt(start);
      return found && visit.BREAK;
    },
  });
  return found;
}

export function parseYaml(text: string): unknown {
  const document = parseDocument(text, { merge: true, prettyErrors: false, logLevel: 'error' });
  const pasted = pastedIntoValue(text, document);
  if (pasted) throw syntaxError(text, pasted);

  // To the parser an unknown tag is only a warning, but it would turn `!secret` into nothing.
  const error =
    document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (error) {
    const [offset] = error.pos;
    const problem = PROBLEMS[error.code] ?? `the YAML is not valid; ${QUOTE_IT}`;
    throw syntaxError(text, pastedCauseOf(text, offset) ?? { offset, problem });
  }

  const anchored = new Map<string, unknown>();
  visit(document, {
    Pair(_, { key, value }) {
      // In braces, `memoryMiB: 1,024` is the value 1 and then a key with no value.
      const comma = value === null && isScalar(key) && commaInNumberAt(text, key.range![0]);
      if (comma) throw syntaxError(text, comma);
    },
    Node(role, node, ancestors) {
      if (isAlias(node)) {
        const target = anchored.get(node.source);
        if (target && !ancestors.some((ancestor) => ancestor === target)) return;
        const problem = target ? 'is inside its own anchor' : `has no anchor; ${QUOTE_IT}`;
        throw syntaxError(text, { offset: node.range![0], problem: `an alias ${problem}` });
      }
      if (node.anchor) anchored.set(node.anchor, node);

      if (!isScalar(node) || !['number', 'boolean'].includes(typeof node.value)) return;
      const keys = ancestors.filter(isPair).map(({ key }) => (isScalar(key) ? key.source! : ''));
      if (role === 'key' || meansItsSpelling(node, keys)) node.value = node.source;
    },
  });
  return document.toJS({ maxAliasCount: 1_000_000 });
}
