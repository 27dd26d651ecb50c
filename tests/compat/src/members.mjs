// The fields, index signatures and calls of two object types.
import ts from 'typescript';
import { GIVEN, READ } from './direction.mjs';

const { Readonly, NonPublicAccessibilityModifier } = ts.ModifierFlags;
const modifiersOf = ({ valueDeclaration }) =>
  valueDeclaration ? ts.getCombinedModifierFlags(valueDeclaration) : 0;
const isOptional = ({ flags }) => flags & ts.SymbolFlags.Optional;

export function memberBreaks(comparison, was, is, direction, path) {
  const calls = (kind) => {
    const [before, after] = [was, is].map((type) =>
      comparison.checker.getSignaturesOfType(type, kind),
    );
    return overloadBreaks(comparison, before, after, direction, path);
  };
  return [
    ...fieldBreaks(comparison, was, is, direction, path),
    ...indexBreaks(comparison, was, is, direction, path),
    ...calls(ts.SignatureKind.Call),
    ...calls(ts.SignatureKind.Construct),
  ];
}

function fieldsOf(type) {
  const isPublic = (field) =>
    !field.name.startsWith('#') && !(modifiersOf(field) & NonPublicAccessibilityModifier);
  const fields = type.getProperties().filter(isPublic);
  return new Map(fields.map((field) => [field.name, field]));
}

function* fieldBreaks(comparison, was, is, direction, path) {
  const [before, after] = [fieldsOf(was), fieldsOf(is)];
  const typeOf = (field) => comparison.checker.getTypeOfSymbol(field);
  for (const [name, field] of before) {
    const [now, at] = [after.get(name), `${path}.${name}`];
    if (!now) yield `${at} was removed`;
    else if (direction === GIVEN && isOptional(field) && !isOptional(now)) {
      yield `${at} is now required`;
    } else if (direction === READ && !isOptional(field) && isOptional(now)) {
      yield `${at} may now be absent`;
    } else if (direction === READ && modifiersOf(now) & ~modifiersOf(field) & Readonly) {
      yield `${at} is now read-only`;
    } else yield* comparison.types(typeOf(field), typeOf(now), direction, at);
  }
  if (direction === READ) return;
  for (const [name, field] of after) {
    if (!before.has(name) && !isOptional(field)) yield `${path}.${name} is new and required`;
  }
}

function* indexBreaks(comparison, was, is, direction, path) {
  const [before, after] = [was, is].map((type) => comparison.checker.getIndexInfosOfType(type));
  for (const { keyType, type } of before) {
    const now = after.find((index) => index.keyType === keyType);
    if (now) yield* comparison.types(type, now.type, direction, `${path}[key]`);
    else yield `${path} no longer takes any key`;
  }
}

/** A caller needs each old form to remain; an implementation has to meet each new one. */
function overloadBreaks(comparison, before, after, direction, path) {
  const [needed, offered] = direction === READ ? [before, after] : [after, before];
  return needed.flatMap((one) => {
    const attempts = offered.map((other) => {
      const [was, is] = direction === READ ? [one, other] : [other, one];
      return [...callBreaks(comparison, was, is, direction, path)];
    });
    return attempts.sort((a, b) => a.length - b.length)[0] ?? [`${path} changed how it is called`];
  });
}

function* callBreaks(comparison, was, is, direction, path) {
  const { checker } = comparison;
  const typeOf = (parameter) => checker.getTypeOfSymbol(parameter);
  const generics = [was, is].map(({ typeParameters }) => typeParameters ?? []);
  yield* comparison.typeParameters(...generics, path, { inferred: true });

  const isRest = ({ valueDeclaration }) => ts.isRestParameter(valueDeclaration);
  const isRequired = (parameter) =>
    !isRest(parameter) && !checker.isOptionalParameter(parameter.valueDeclaration);
  const required = ({ parameters }) => parameters.filter(isRequired).length;
  if (direction === READ && required(is) > required(was)) yield `${path} needs more arguments`;
  for (const [i, parameter] of was.parameters.entries()) {
    const [now, at] = [is.parameters[i], `${path}(${parameter.name})`];
    if (!now || isRest(parameter) !== isRest(now)) yield `${at} was removed`;
    else yield* comparison.types(typeOf(parameter), typeOf(now), -direction, at);
  }

  const narrows = (signature) => checker.getTypePredicateOfSignature(signature)?.type;
  if (direction === READ && narrows(was)) {
    if (narrows(is)) yield* comparison.types(narrows(was), narrows(is), READ, `${path}()`);
    else yield `${path} no longer narrows its argument`;
  }

  // `defineStrategy` hands back what it was given, which does not make users readers of strategies.
  const echoes = (signature) =>
    signature.parameters.length === 1 &&
    signature.getReturnType().flags & ts.TypeFlags.Object &&
    signature.getReturnType() === typeOf(signature.parameters[0]);
  const unused = (direction === READ ? was : is).getReturnType().flags & ts.TypeFlags.Void;
  if (unused || (direction === READ && echoes(was) && echoes(is))) return;
  yield* comparison.types(was.getReturnType(), is.getReturnType(), direction, `${path}()`);
}
