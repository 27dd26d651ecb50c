import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../src/store/postgres/data-source.js';
import { Database } from '../src/store/postgres/database.js';
import { PREPARED } from '../src/store/postgres/sql.js';
import { together } from '../src/store/postgres/together.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

test('statements that are sent together run in order, and the first to fail is blamed and undoes all', async () => {
  const dataSource = await openDatabase((await newWorld()).databaseUrl);
  onTestFinished(() => dataSource.destroy());
  const database = new Database(dataSource);
  await database.sql('CREATE TABLE numbers (n integer PRIMARY KEY)');
  const add = (sql, n) => sql('INSERT INTO numbers VALUES ($1)', [n], PREPARED);
  const all = (sql) => sql('SELECT n FROM numbers ORDER BY n');

  const [, , seen] = await database.transaction((sql) =>
    together(add(sql, 1), add(sql, 2), all(sql)),
  );
  expect(seen).toEqual([{ n: 1 }, { n: 2 }]);

  // The culprit's error comes last, as it may from deeper in a call.
  const slowly = (statement) => statement.finally(() => new Promise(setImmediate));
  await expect(
    database.transaction((sql) => together(add(sql, 3), slowly(add(sql, 1)), add(sql, 4))),
  ).rejects.toMatchObject({ constraint: 'numbers_pkey' });
  expect(await all(database.sql)).toEqual(seen);
});
