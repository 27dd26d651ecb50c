import { MAX_BATCH, STORED_CANDIDATES } from '@berth/engine';
import {
  buildSchema,
  getNamedType,
  getNullableType,
  isAbstractType,
  isListType,
  isObjectType,
  Kind,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
  type FieldNode,
  type GraphQLField,
  type GraphQLObjectType,
  type NamedTypeNode,
  type OperationDefinitionNode,
  type SelectionNode,
  type SelectionSetNode,
  type ValueNode,
} from 'graphql';
import type { BoundedQuery } from './bounded-query.js';
import {
  CALL,
  FIELD_PRICES,
  FURTHER_WORKLOAD,
  LIST_LENGTHS,
  LOOK_UP,
  PLACEMENTS,
  RERUN,
  USUAL_LENGTH,
} from './prices.js';
import { TYPE_DEFS } from './schema.js';

const schema = buildSchema(TYPE_DEFS, { assumeValid: true, noLocation: true });
const META_FIELDS = [SchemaMetaFieldDef, TypeMetaFieldDef];
const PLACING = ['Mutation.place', 'Query.preview'];

function applies(condition: NamedTypeNode | undefined, type: GraphQLObjectType): boolean {
  const wanted = condition ? schema.getType(condition.name.value) : type;
  return wanted === type || (isAbstractType(wanted) && schema.isSubType(wanted, type));
}

/**
 * Estimates an operation's work before it is validated, so what is unknown or mistyped counts little:
 * validation then refuses it. `variable` gives a variable's number or its count of workloads, and
 * undefined for one that was not sent. A new placement has at most `nodeCount` candidates.
 */
export function costOf(
  { fragments }: BoundedQuery,
  operation: OperationDefinitionNode,
  variable: (name: string) => unknown,
  nodeCount = Infinity,
): number {
  const root = schema.getRootType(operation.operation)!;
  const defaults = new Map(
    operation.variableDefinitions?.map((one) => [one.variable.name.value, one.defaultValue]),
  );

  function valueOf(value: ValueNode | undefined): unknown {
    if (value?.kind === Kind.INT) return Number(value.value);
    if (value?.kind === Kind.LIST) return value.values.length;
    if (value?.kind === Kind.OBJECT)
      return valueOf(value.fields.find(({ name }) => name.value === 'workloads')?.value);
    if (value?.kind !== Kind.VARIABLE) return undefined;
    const sent = variable(value.name.value);
    return sent === undefined ? valueOf(defaults.get(value.name.value)) : sent;
  }

  function firstOf(node: FieldNode, field: GraphQLField<unknown, unknown>): number | undefined {
    const argument = field.args.find(({ name }) => name === 'first');
    if (!argument) return undefined;
    const given = valueOf(node.arguments?.find(({ name }) => name.value === 'first')?.value);
    // A negative `first` counts as 0, or it would offset the cost of other fields.
    return typeof given === 'number'
      ? Math.min(Math.max(0, given), 2 ** 31)
      : (argument.defaultValue as number);
  }

  function batchOf(node: FieldNode): number {
    const given = valueOf(node.arguments?.find(({ name }) => name.value === 'input')?.value);
    // A batch past its limit gets that error instead.
    return typeof given === 'number' ? Math.min(Math.max(1, given), MAX_BATCH) : 1;
  }

  /** `outerBatch` is the number of workloads, within `place` and `preview`. */
  function ofField(node: FieldNode, parent: GraphQLObjectType, outerBatch?: number): number {
    const name = node.name.value;
    const field = parent.getFields()[name] ?? META_FIELDS.find((meta) => meta.name === name);
    if (!field) return 1;
    const coordinate = `${parent.name}.${name}`;
    const batch = PLACING.includes(coordinate) ? batchOf(node) : outerBatch;
    const type = getNamedType(field.type);
    const possible = isAbstractType(type) ? schema.getPossibleTypes(type) : [type];
    const costs = possible.filter(isObjectType).map((one) => ofSet(node.selectionSet, one, batch));
    const inner = Math.max(0, ...costs);
    const isList = isListType(getNullableType(field.type));
    const count = firstOf(node, field) ?? (isList ? (LIST_LENGTHS[coordinate] ?? USUAL_LENGTH) : 1);
    const usual = parent === root ? CALL : type.name === 'JSON' ? LOOK_UP : 1;
    const own = FIELD_PRICES[coordinate] ?? usual;

    const placements = batch ?? PLACEMENTS;
    if (PLACING.includes(coordinate)) return own + (placements - 1) * FURTHER_WORKLOAD + inner;
    if (coordinate === 'PlaceDecision.placements') return own + placements * inner;
    // More candidates than are stored may need a replay, which serves all of a decision's placements.
    if (coordinate === 'Placement.candidates' && count > STORED_CANDIDATES)
      return Math.ceil(RERUN / placements) + Math.min(count, batch ? nodeCount : count) * inner;
    return own + count * inner;
  }

  function ofSelection(selection: SelectionNode, type: GraphQLObjectType, batch?: number): number {
    if (selection.kind === Kind.FIELD) return ofField(selection, type, batch);
    const fragment =
      selection.kind === Kind.FRAGMENT_SPREAD ? fragments.get(selection.name.value) : selection;
    return fragment && applies(fragment.typeCondition, type)
      ? ofSet(fragment.selectionSet, type, batch)
      : 0;
  }

  function ofSet(
    set: SelectionSetNode | undefined,
    type: GraphQLObjectType,
    batch?: number,
  ): number {
    let cost = 0;
    for (const selection of set?.selections ?? []) cost += ofSelection(selection, type, batch);
    return cost;
  }

  return ofSet(operation.selectionSet, root);
}
