// Passes every field through the request's `ReplyMeter`. GraphQL builds a reply without a pause for
// as long as the values are at hand, so the meter interrupts it by giving promises instead.
import {
  defaultFieldResolver,
  getNamedType,
  getNullableType,
  isCompositeType,
  isListType,
  isObjectType,
  OperationTypeNode,
  TypeNameMetaFieldDef,
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLSchema,
} from 'graphql';
import type { RequestContext } from './context.js';
import type { ReplyMeter } from './reply-meter.js';

/** What V8 takes for GraphQL's objects, which are dictionaries. */
const SIZES = { object: 200, field: 40 };
const JSON_SCALARS = ['JSON', 'Labels', 'Amounts'];

type Context = Partial<RequestContext> | undefined;
type Resolver = GraphQLFieldResolver<unknown, Context>;

/** The fields of introspection are shared by all schemas in the process. */
const meteredResolvers = new WeakSet<Resolver>();

function sizeOf(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (!Array.isArray(value)) return 0;
  return value.reduce((sum: number, item) => sum + SIZES.field + sizeOf(item), 0);
}

/** GraphQL completes each item before it takes the next, so the meter has seen all those before it. */
function* itemsOf(list: Iterable<unknown>, meter: ReplyMeter, itemSize: number) {
  const counted = (item: unknown) => (meter.add(itemSize + sizeOf(item)), item);
  const rest: (() => unknown)[] = [];
  for (const item of list) {
    if (meter.refusal) return;
    if (rest.length > 0 || meter.mustWait) rest.push(() => counted(item));
    else yield counted(item);
  }
  if (rest.length > 0) yield* meter.defer(rest);
}

function metered(field: GraphQLField<unknown, Context>, isRoot: boolean): Resolver {
  const resolve: Resolver = field.resolve ?? defaultFieldResolver;
  const type = getNamedType(field.type);
  const isList = isListType(getNullableType(field.type));
  const isJson = JSON_SCALARS.includes(type.name);
  const isObject = isCompositeType(type);

  function measure(value: unknown, meter: ReplyMeter): unknown {
    if (value === null || value === undefined) return value;
    if (value instanceof Promise)
      return value.then((settled: unknown) => inTurn(meter, () => measure(settled, meter)));
    if (isList)
      return itemsOf(value as Iterable<unknown>, meter, isObject ? SIZES.object : SIZES.field);
    if (isJson) return meter.addJson(value);
    meter.add(isObject ? SIZES.object : sizeOf(value));
    return value;
  }

  return (source, args, context, info) => {
    const meter = context?.reply;
    const { operation } = info.operation;
    // Each message of a subscription is one action, which is short.
    if (!meter || operation === OperationTypeNode.SUBSCRIPTION)
      return resolve(source, args, context, info);
    meter.add(SIZES.field + String(info.path.key).length);
    if (isRoot) meter.begin(operation === OperationTypeNode.MUTATION);
    if (!isRoot && !isList && !isJson) return measure(resolve(source, args, context, info), meter);
    return inTurn(meter, () => measure(resolve(source, args, context, info), meter));
  };
}

function inTurn(meter: ReplyMeter, step: () => unknown): unknown {
  return meter.refusal || meter.mustWait ? meter.defer([step])[0] : step();
}

export function meterSchema(schema: GraphQLSchema): GraphQLSchema {
  const roots = [schema.getQueryType(), schema.getMutationType()];
  const meter = (field: GraphQLField<unknown, Context>, isRoot: boolean) => {
    if (field.resolve && meteredResolvers.has(field.resolve)) return;
    field.resolve = metered(field, isRoot);
    meteredResolvers.add(field.resolve);
  };
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType))
    for (const field of Object.values(type.getFields())) meter(field, roots.includes(type));
  meter(TypeNameMetaFieldDef, false);
  return schema;
}
