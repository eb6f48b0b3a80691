// Fills a library's search tables, then times searches and listings in it. Usage: queries.mjs ADDRESS
import { sql } from 'kysely';
import { insertAll } from '../../electron/library/database/batches.ts';
import { Library } from '../../electron/library/library.ts';
import { listFolder, search } from '../../electron/library/workflow/search.ts';
import { folderTree } from '../../electron/library/workflow/tree.ts';

const RUNS = 9;
const library = await Library.open(process.argv[2]);
const { db } = library;

// What processing would find in models of three materials and ten nodes each.
const assets = await db.selectFrom('assets').select(['id as asset', 'revision']).execute();
const named = (kind, count, asset) =>
  Array.from({ length: count }, (_, at) => ({ asset, kind, term: `${kind}_${(asset * 7 + at * 131) % 5000}` }));
await library.write('artist', 'fill', async ({ db }) => {
  await insertAll(
    db,
    'facts',
    assets.map((each) => ({ ...each, triangles: (each.asset * 7919) % 50_000, details: '{}' })),
  );
  await insertAll(
    db,
    'terms',
    assets.flatMap(({ asset }) => [...named('material', 3, asset), ...named('node', 10, asset)]),
  );
  await insertAll(
    db,
    'tags',
    assets.map(({ asset }) => ({ asset, tag: `tag${asset % 50}` })),
  );
});
// The server would do this by itself within a minute.
if (library.engine === 'postgres') await sql`vacuum analyze`.execute(db);

const QUERIES = {
  'a folder': () => listFolder(db, 'level7/set3'),
  'the folder tree': () => folderTree(db),
  everything: () => search(db, {}),
  'a word': () => search(db, { words: ['barrel'] }),
  'two words': () => search(db, { words: ['barrel', 'level3'] }),
  'a tag and a state': () => search(db, { tags: ['tag7'], state: 'not-ready' }),
  'a material': () => search(db, { material: 'ial_12' }),
  'a node': () => search(db, { node: 'ode_123' }),
  'a triangle count': () => search(db, { minTriangles: 10_000, maxTriangles: 20_000 }),
};

const rows = [];
for (const [query, run] of Object.entries(QUERIES)) {
  const times = [];
  let result;
  for (let round = 0; round < RUNS; round++) {
    const start = performance.now();
    result = await run();
    times.push(performance.now() - start);
  }
  rows.push({ query, found: result.total ?? result.count, ms: times.sort((a, b) => a - b)[RUNS >> 1] });
}
await library.close();
console.log(JSON.stringify(rows));
