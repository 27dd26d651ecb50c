import ts from 'typescript';
import { Comparison } from './comparison.mjs';
import { GIVEN, READ } from './direction.mjs';
import { compileBoth } from './program.mjs';

const { Alias, Type, Value, Module } = ts.SymbolFlags;

/** A sentence for each change that stops code written for the earlier report from compiling. */
export function sdkBreaks(beforeText, afterText) {
  if (beforeText === afterText) return [];
  const { checker, files } = compileBoth(beforeText, afterText);
  const [before, after] = files.map((file) =>
    exportsOf(checker, checker.getSymbolAtLocation(file), files),
  );
  const comparison = new Comparison(checker, files);
  const breaks = [];
  const pairs = (meaning) =>
    [...before]
      .filter(([, symbol]) => symbol.flags & meaning)
      .flatMap(([name, symbol]) => {
        if (after.get(name)?.flags & meaning) return [[name, symbol, after.get(name)]];
        breaks.push(`${name} is no longer exported`);
        return [];
      });

  // A constant may change its value.
  const valueOf = (symbol) => checker.getBaseTypeOfLiteralType(checker.getTypeOfSymbol(symbol));
  for (const [name, was, is] of pairs(Value)) {
    breaks.push(...comparison.types(valueOf(was), valueOf(is), READ, name));
  }

  // The values have shown which way each type travels. One that they never reach may go either way.
  const reached = comparison.settleDirections();
  for (const [name, was, is] of pairs(Type)) {
    const [wasType, isType] = [was, is].map((symbol) => checker.getDeclaredTypeOfSymbol(symbol));
    const parameters = [was, is].map(({ declarations }) =>
      (declarations[0].typeParameters ?? []).map((node) => checker.getTypeAtLocation(node)),
    );
    breaks.push(...comparison.typeParameters(...parameters, name, { inferred: false }));
    for (const direction of reached.get(was) ?? reached.get(wasType) ?? [READ, GIVEN]) {
      breaks.push(...comparison.types(wasType, isType, direction, name));
    }
  }
  return [...new Set(breaks)];
}

function exportsOf(checker, module, files, prefix = '') {
  return new Map(
    checker.getExportsOfModule(module).flatMap((exported) => {
      const name = prefix + exported.name;
      const symbol = exported.flags & Alias ? checker.getAliasedSymbol(exported) : exported;
      const isOwnNamespace =
        symbol.flags & Module && files.includes(symbol.declarations[0].getSourceFile());
      return isOwnNamespace ? [...exportsOf(checker, symbol, files, `${name}.`)] : [[name, symbol]];
    }),
  );
}
