import { PASSWORD, startPostgres } from './postgres.js';

/** One server for the whole suite. Its tests kill none of it, so it need not flush. */
export default async function setup({ provide }) {
  const server = await startPostgres({ fsync: 'off' });
  process.env.PGPASSWORD = PASSWORD;
  // No test reads the key store of whoever runs it.
  process.env.DBUS_SESSION_BUS_ADDRESS = 'disabled:';
  provide('port', server.port);
  return () => server.stop();
}
