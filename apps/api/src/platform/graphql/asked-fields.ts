import { Kind, type FieldNode, type GraphQLResolveInfo, type SelectionSetNode } from 'graphql';

/** The names of the fields that a query asks of a result, or of the part of it at `path`. A skipped field counts too. */
export function askedFields(info: GraphQLResolveInfo, ...path: string[]): Set<string> {
  const fieldsIn = (set: SelectionSetNode | undefined): FieldNode[] =>
    (set?.selections ?? []).flatMap((selection) => {
      if (selection.kind === Kind.FIELD) return selection;
      const fragment =
        selection.kind === Kind.FRAGMENT_SPREAD ? info.fragments[selection.name.value] : selection;
      return fieldsIn(fragment?.selectionSet);
    });
  const within = (fields: readonly FieldNode[]) =>
    fields.flatMap(({ selectionSet }) => fieldsIn(selectionSet));
  let fields = within(info.fieldNodes);
  for (const step of path) fields = within(fields.filter(({ name }) => name.value === step));
  return new Set(fields.map(({ name }) => name.value));
}
