// The parts of Node 24 that the library uses. The installed types are those of Node 20, which all else keeps to.
declare module 'zlib' {
  export function zstdCompressSync(data: Uint8Array): Buffer;
  export function zstdDecompressSync(data: Uint8Array, options?: { maxOutputLength?: number }): Buffer;
}

declare namespace NodeSqlite {
  interface Statement {
    columns(): unknown[];
    all(...values: unknown[]): unknown[];
    run(...values: unknown[]): { changes: number; lastInsertRowid: number };
    iterate(...values: unknown[]): IterableIterator<unknown>;
  }

  interface Database {
    readonly isTransaction: boolean;
    prepare(sql: string): Statement;
    exec(sql: string): void;
    close(): void;
  }

  interface Module {
    DatabaseSync: new (path: string, options: { timeout: number }) => Database;
  }
}
