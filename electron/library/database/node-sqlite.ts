/** How long to wait for another process's transaction. */
const PATIENCE_MS = 120_000;

export function openSqlite(path: string): NodeSqlite.Database {
  // Node warns that the module is experimental as it loads, which is nothing that a user can act on.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  const { DatabaseSync } = process.getBuiltinModule('node:sqlite') as NodeSqlite.Module;
  process.emitWarning = emitWarning;
  return new DatabaseSync(path, { timeout: PATIENCE_MS });
}
