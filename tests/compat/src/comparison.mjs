// Assignability alone passes a removed optional field and a narrowed method parameter, and fails a
// class with private fields against its own copy. So this walks two types side by side.
import ts from 'typescript';
import { GIVEN, READ } from './direction.mjs';
import { memberBreaks } from './members.mjs';

const { Any, Unknown, Null, Undefined, Instantiable, Intersection } = ts.TypeFlags;
const isObject = ({ flags }) => flags & (ts.TypeFlags.Object | Intersection);
const membersOf = (type) => (type.isUnion() ? type.types : [type]);

export class Comparison {
  #files;
  #results = new Map();
  #directions = new Map();
  #settled = new Map();
  /** What the type parameters in the later report were called in the earlier. */
  #formerNames = new Map();

  constructor(checker, files) {
    this.checker = checker;
    this.#files = files;
  }

  /** Ends the learning: for each earlier type met so far, and for its name, which ways it travels. */
  settleDirections() {
    this.#settled = new Map([...this.#directions].map(([key, ways]) => [key, [...ways]]));
    return this.#settled;
  }

  /** What breaks when `was` becomes `is`. */
  types(was, is, direction, path) {
    for (const key of [was, was.symbol, was.aliasSymbol]) {
      this.#directions.set(key, (this.#directions.get(key) ?? new Set()).add(direction));
    }
    if (was === is) return [];
    const name = this.#ownName(was);
    if (!name || name !== this.#ownName(is)) return this.#guarded(was, is, direction, path);
    // A table of types, such as `Questions`, does not make its entries travel a new way.
    if (this.#settled.get(was)?.includes(direction) === false) return [];
    return this.#guarded(was, is, direction, name, { keep: true });
  }

  typeParameters(was, is, path, { inferred }) {
    const isRequired = (parameter) => !this.checker.getDefaultFromTypeParameter(parameter);
    const required = (parameters) => parameters.filter(isRequired).length;
    const needsMore = required(is) > required(was) && !(inferred && was.length === 0);
    if (is.length < was.length || needsMore) return [`${path} has other type parameters`];
    const boundOf = (parameter) => parameter.getConstraint() ?? this.checker.getUnknownType();
    if (was.length > 0)
      this.#formerNames = new Map(was.map(({ symbol }, i) => [is[i].symbol.name, symbol.name]));
    return was.flatMap((parameter, i) =>
      this.types(boundOf(parameter), boundOf(is[i]), GIVEN, `${path}<${parameter.symbol.name}>`),
    );
  }

  /** A type that holds itself is taken to be sound while it is being compared. */
  #guarded(was, is, direction, path, { keep = false } = {}) {
    const key = `${was.id} ${is.id} ${direction}`;
    if (this.#results.has(key)) return this.#results.get(key);
    this.#results.set(key, []);
    const breaks = this.#compare(was, is, direction, path);
    if (keep) this.#results.set(key, breaks);
    else this.#results.delete(key);
    return breaks;
  }

  #compare(was, is, direction, path) {
    const { checker } = this;
    const [source, target] = direction === READ ? [is, was] : [was, is];
    const unless = (sound) =>
      sound ? [] : [`${path} changed from ${this.#text(was)} to ${this.#text(is)}`];
    if (is.flags & Any) return [];
    if (was.flags & Any) return unless(direction === GIVEN && is.flags & Unknown);
    if (target.flags & Unknown) return [];
    if (was.isUnion() || is.isUnion()) return this.#unions(was, is, direction, path, unless);
    if (this.#isGeneric(was) || this.#isGeneric(is)) {
      const renamed = this.#text(is).replaceAll(
        /\w+/g,
        (word) => this.#formerNames.get(word) ?? word,
      );
      return unless(this.#text(was) === renamed);
    }
    if (!isObject(was) || !isObject(is)) {
      // A reader may have compared it with any value that it could have.
      const narrowed = direction === READ && !isObject(was) && !checker.isTypeAssignableTo(was, is);
      return unless(!narrowed && checker.isTypeAssignableTo(source, target));
    }
    if (!this.#isLibrary(was) && !this.#isLibrary(is)) {
      return memberBreaks(this, was, is, direction, path);
    }
    if (was.getProperty('_zod') && is.getProperty('_zod')) {
      // What a schema parses to, and its methods, matter. How it is put together does not.
      const at = (type, name) => checker.getTypeOfSymbol(type.getProperty(name));
      const [wasOutput, isOutput] = [was, is].map((schema) => at(at(schema, '_zod'), 'output'));
      return [
        ...unless(target.getProperties().every(({ name }) => source.getProperty(name))),
        ...this.types(wasOutput, isOutput, direction, `${path}'s output`),
      ];
    }
    const lists = checker.isArrayType(was) && checker.isArrayType(is);
    if (lists || (was.target && was.target === is.target)) {
      const [before, after] = [was, is].map((type) => checker.getTypeArguments(type));
      const inner = lists ? `${path}[]` : path;
      return [
        ...unless(!lists || source.getProperty('push') || !target.getProperty('push')),
        ...before.flatMap((argument, i) => this.types(argument, after[i], direction, inner)),
      ];
    }
    return unless(checker.isTypeAssignableTo(source, target));
  }

  #unions(was, is, direction, path, unless) {
    const [before, after] = [membersOf(was), membersOf(is)];
    const table = before.map((one) =>
      after.map((other) => this.types(one, other, direction, path)),
    );
    const isSound = (breaks) => breaks.length === 0;
    const lost = before.filter(
      (member, i) =>
        !table[i].some(isSound) && !(direction === READ && member.flags & (Null | Undefined)),
    );
    const gained = after.filter((_, j) => !table.some((row) => isSound(row[j])));
    // Where the same members have changed inside, say how.
    const successorOf = (member) =>
      gained.find((other) => gained.length === 1 || this.#text(other) === this.#text(member));
    const isEdited = (member) => isObject(member) && isObject(successorOf(member) ?? {});
    if (lost.length > 0 && lost.length === gained.length && lost.every(isEdited)) {
      return lost.flatMap(
        (member) => table[before.indexOf(member)][after.indexOf(successorOf(member))],
      );
    }
    return unless(lost.length === 0 && (direction === GIVEN || gained.length === 0));
  }

  #isOwn(symbol) {
    return symbol?.declarations?.some((node) => this.#files.includes(node.getSourceFile()));
  }

  #ownName({ aliasSymbol, symbol }) {
    const named = aliasSymbol ?? symbol;
    const { Interface, TypeAlias, Class } = ts.SymbolFlags;
    return this.#isOwn(named) && named.flags & (Interface | TypeAlias | Class) ? named.name : null;
  }

  #isLibrary(type) {
    const isNominal = type.symbol?.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.Class);
    return this.checker.isTupleType(type) || (isNominal && !this.#isOwn(type.symbol));
  }

  /** It depends on a type parameter in a way that cannot be worked out yet. */
  #isGeneric(type) {
    if (type.isIntersection()) return type.types.some((part) => this.#isGeneric(part));
    if (type.flags & Instantiable) return true;
    const isMapped = type.objectFlags & ts.ObjectFlags.Mapped;
    return isMapped && type.getProperties().length === 0 && !type.getStringIndexType();
  }

  #text(type) {
    const { NoTruncation, InTypeAlias } = ts.TypeFormatFlags;
    return this.checker.typeToString(type, undefined, NoTruncation | InTypeAlias);
  }
}
