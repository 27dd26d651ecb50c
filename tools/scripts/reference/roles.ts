// Who may call each operation, read from the resolvers' decorators as the server's guard reads it.
import type { Type } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { AppModule } from '../../../apps/api/dist/app.module.js';
import { Access } from '../../../apps/api/dist/platform/graphql/role.guard.js';

/** By the operation's name, which is also that of its method. */
export function accessByOperation() {
  const reflector = new Reflector();
  const listed = (key: string, module: Type) =>
    reflector.get<Type[] | undefined>(key, module) ?? [];
  const methods = listed('imports', AppModule)
    .flatMap((module) => listed('providers', module))
    .flatMap(({ prototype = {} }) => Object.entries(Object.getOwnPropertyDescriptors(prototype)));
  return new Map(
    methods.flatMap(([name, { value }]) => {
      const access = typeof value === 'function' && reflector.get(Access, value);
      return access ? [[name, access] as const] : [];
    }),
  );
}
