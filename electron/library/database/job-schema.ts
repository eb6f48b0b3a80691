import { sql } from 'kysely';
import type { Database } from './tables';

/** pg-boss keeps its tables apart from the library's. They hold only work in progress, so a backup leaves them out. */
export const JOB_SCHEMA = 'daedal_jobs';

/** The admins own the tables and their functions. Artists only read and write rows, as a worker must. */
export async function installJobs(db: Database, roles: string): Promise<void> {
  const { getConstructionPlans } = await import('pg-boss');
  // The plans come as a transaction, and the library's is open already.
  const plans = getConstructionPlans(JOB_SCHEMA, { createSchema: false }).replace(/^\s*BEGIN;|COMMIT;\s*$/g, '');
  await sql.raw(plans).execute(db);
  const [schema, artists] = [sql.id(JOB_SCHEMA), sql.id(`${roles}_artist`)];
  await sql`grant usage on schema ${schema} to ${artists}`.execute(db);
  await sql`grant select, insert, update, delete on all tables in schema ${schema} to ${artists}`.execute(db);
}
