import {
  isAlias,
  isPair,
  isScalar,
  LineCounter,
  parseDocument,
  visit,
  type ErrorCode,
  type Scalar,
} from 'yaml';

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

export function parseYaml(text: string): unknown {
  const lineCounter = new LineCounter();
  const options = { lineCounter, merge: true, prettyErrors: false, logLevel: 'error' } as const;
  const document = parseDocument(text, options);
  const problemAt = (offset: number, problem: string) => {
    const { line, col } = lineCounter.linePos(offset);
    return new Error(`at line ${line}, column ${col}, ${problem}`);
  };

  // To the parser an unknown tag is only a warning, but it would turn `!secret` into nothing.
  const error =
    document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (error) {
    throw problemAt(error.pos[0], PROBLEMS[error.code] ?? `the YAML is not valid; ${QUOTE_IT}`);
  }

  const anchored = new Map<string, unknown>();
  visit(document, {
    Node(role, node, ancestors) {
      if (isAlias(node)) {
        const target = anchored.get(node.source);
        if (target && !ancestors.some((ancestor) => ancestor === target)) return;
        const problem = target ? 'is inside its own anchor' : `has no anchor; ${QUOTE_IT}`;
        throw problemAt(node.range![0], `an alias ${problem}`);
      }
      if (node.anchor) anchored.set(node.anchor, node);

      if (!isScalar(node) || !['number', 'boolean'].includes(typeof node.value)) return;
      const keys = ancestors.filter(isPair).map(({ key }) => (isScalar(key) ? key.source! : ''));
      if (role === 'key' || meansItsSpelling(node, keys)) node.value = node.source;
    },
  });
  return document.toJS({ maxAliasCount: 1_000_000 });
}
