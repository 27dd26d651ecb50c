import { readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../src/store/postgres/data-source.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

test('each column of an entity is in its migrated table, with the same type, key and nulls', async () => {
  const dataSource = await openDatabase((await newWorld()).databaseUrl);
  onTestFinished(() => dataSource.destroy());
  const runner = dataSource.createQueryRunner();
  const shapeOf = (column, type) => ({
    type,
    isNullable: column.isNullable,
    isPrimary: column.isPrimary,
    isArray: column.isArray,
  });

  expect(dataSource.entityMetadatas).not.toEqual([]);
  for (const { tableName, columns } of dataSource.entityMetadatas) {
    const declared = columns.map((column) => [
      `${tableName}.${column.databaseName}`,
      shapeOf(column, dataSource.driver.normalizeType(column)),
    ]);
    const migrated = (await runner.getTable(tableName)).columns.map((column) => [
      `${tableName}.${column.name}`,
      shapeOf(column, column.type),
    ]);
    expect(Object.fromEntries(migrated)).toMatchObject(Object.fromEntries(declared));
  }
});

test('only the store has SQL', () => {
  const source = new URL('../src/', import.meta.url);
  const sql =
    /\b(SELECT|INSERT INTO|DELETE FROM|UPDATE \w+ SET)\b|createQueryBuilder|\.repository\(/;
  const folders = readdirSync(source, { recursive: true })
    .filter((file) => file.endsWith('.ts') && sql.test(readFileSync(new URL(file, source), 'utf8')))
    .map((file) => file.split('/')[0]);
  expect(new Set(folders)).toEqual(new Set(['store']));
});
