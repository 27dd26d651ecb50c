// Each check is linear, and bounds the work of the next: parsing recurses, and validation is quadratic.
import {
  GraphQLError,
  isExecutableDefinitionNode,
  Kind,
  Lexer,
  parse,
  Source,
  TokenKind,
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  type SelectionSetNode,
} from 'graphql';
import { requireWithin } from './limit-error.js';

const MAX_LENGTH = 1024 * 1024;
/** Each error's location is found by counting lines from the start. */
const MAX_LINES = 10_000;
const MAX_TOKENS = 50_000;
const MAX_NESTING = 64;
const MAX_OPERATIONS = 50;
const MAX_FRAGMENTS = 200;
const MAX_REPEATS = 100;
const MAX_SELECTIONS = 3000;
const MAX_EXPANDED_SELECTIONS = 10_000;
/** Introspection goes 15 deep. */
const MAX_DEPTH = 20;

const NESTING_STEPS: Partial<Record<TokenKind, number>> = {
  [TokenKind.BRACE_L]: 1,
  [TokenKind.BRACKET_L]: 1,
  [TokenKind.BRACE_R]: -1,
  [TokenKind.BRACKET_R]: -1,
};

export interface BoundedQuery {
  readonly document: DocumentNode;
  readonly fragments: ReadonlyMap<string, FragmentDefinitionNode>;
}

function checkTokens(source: Source): void {
  const lexer = new Lexer(source);
  let [tokens, nesting, deepest] = [0, 0, 0];
  while (lexer.advance().kind !== TokenKind.EOF) {
    tokens++;
    nesting += NESTING_STEPS[lexer.token.kind] ?? 0;
    deepest = Math.max(deepest, nesting);
    // Tokens are a linked list, which would otherwise be kept whole.
    Object.assign(lexer.token, { prev: null });
  }
  requireWithin('queryNesting', MAX_NESTING, deepest);
  requireWithin('queryTokens', MAX_TOKENS, tokens);
}

interface Size {
  selections: number;
  depth: number;
}

/** Measures with the fragments written out, while reading each only once. */
function sizer(fragments: BoundedQuery['fragments']) {
  const known = new Map<string, Size | 'measuring'>();

  function ofFragment(name: string): Size {
    const seen = known.get(name);
    if (seen === 'measuring') {
      throw new GraphQLError(`The fragment "${name}" is spread within itself. Break the cycle.`, {
        extensions: { code: 'GRAPHQL_VALIDATION_FAILED' },
      });
    }
    if (seen) return seen;
    known.set(name, 'measuring');
    const size = ofSet(fragments.get(name)?.selectionSet);
    known.set(name, size);
    return size;
  }

  function ofSet(set: SelectionSetNode | undefined): Size {
    const size = { selections: 0, depth: 0 };
    for (const selection of set?.selections ?? []) {
      const inner =
        selection.kind === Kind.FRAGMENT_SPREAD
          ? ofFragment(selection.name.value)
          : ofSet(selection.selectionSet);
      size.selections += 1 + inner.selections;
      size.depth = Math.max(size.depth, inner.depth + Number(selection.kind === Kind.FIELD));
    }
    return size;
  }
  return ofSet;
}

/** Fields of one name are merged, and so are those within them. Validation compares every pair. */
function checkRepeats(sets: SelectionSetNode[], fragments: BoundedQuery['fragments']): void {
  const byName = new Map<string, FieldNode[]>();
  const collect = (set: SelectionSetNode | undefined): void => {
    for (const selection of set?.selections ?? []) {
      if (selection.kind === Kind.FIELD) {
        const name = (selection.alias ?? selection.name).value;
        (byName.get(name) ?? byName.set(name, []).get(name)!).push(selection);
      } else if (selection.kind === Kind.INLINE_FRAGMENT) collect(selection.selectionSet);
      else collect(fragments.get(selection.name.value)?.selectionSet);
    }
  };
  sets.forEach(collect);
  for (const fields of byName.values()) {
    requireWithin('repeats', MAX_REPEATS, fields.length);
    checkRepeats(
      fields.flatMap(({ selectionSet }) => selectionSet ?? []),
      fragments,
    );
  }
}

function parseText(text: string): DocumentNode {
  requireWithin('queryLength', MAX_LENGTH, text.length);
  requireWithin('queryLines', MAX_LINES, text.split(/\r\n|[\r\n]/).length);
  const source = new Source(text);
  try {
    checkTokens(source);
    return parse(source, { noLocation: true });
  } catch (error) {
    if (error instanceof GraphQLError) error.extensions['code'] ??= 'GRAPHQL_PARSE_FAILED';
    throw error;
  }
}

/** Parses a query that is small enough to validate, and refuses any other. */
export function parseBounded(text: string): BoundedQuery {
  const document = parseText(text);
  const definitions = document.definitions.filter(isExecutableDefinitionNode);
  const fragments = new Map<string, FragmentDefinitionNode>();
  const sizeAsWritten = sizer(new Map());
  let [operations, written, expanded] = [0, 0, 0];
  for (const definition of definitions) {
    if (definition.kind === Kind.FRAGMENT_DEFINITION)
      fragments.set(definition.name.value, definition);
    else operations++;
    written += sizeAsWritten(definition.selectionSet).selections;
  }
  requireWithin('operations', MAX_OPERATIONS, operations);
  requireWithin('fragments', MAX_FRAGMENTS, definitions.length - operations);
  requireWithin('selections', MAX_SELECTIONS, written);

  // Validation also walks what no operation uses.
  const sizeOf = sizer(fragments);
  for (const { selectionSet } of definitions) {
    const { selections, depth } = sizeOf(selectionSet);
    requireWithin('depth', MAX_DEPTH, depth);
    expanded += selections;
  }
  requireWithin('expandedSelections', MAX_EXPANDED_SELECTIONS, expanded);
  for (const { selectionSet } of definitions) checkRepeats([selectionSet], fragments);
  return { document, fragments };
}
