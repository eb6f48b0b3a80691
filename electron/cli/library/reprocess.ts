import { messageOf } from '../../../shared/errors';
import type { Outcome } from '../../library/making/maker';
import { reprocess as remake, work } from '../../library/making/reprocess';
import { assetsNamed } from '../../library/store/catalog';
import { keepSending } from '../../library/workflow/outbox';
import { answer, EXIT, say, type Common } from '../command';
import { atDesk, inLibrary } from './here';

export const reprocess = (paths: string[], options: Common & { platform?: string; force?: boolean; wait: boolean }) =>
  atDesk(paths, async ({ library }, named) => {
    const { platform, force, wait } = options;
    const assets = named.includes('') ? undefined : (await assetsNamed(library.db, named)).map(({ id }) => id);
    const onOutcome = ({ order }: Outcome) => process.stderr.isTTY && say(`Processed ${order.source.asset.path}`);
    const done = await remake(library, { assets, platform, force, wait, onOutcome });
    for (const { path, revision, platform, error } of done.broken)
      say(`${path} (revision ${revision}, ${platform}) is broken. ${error}`);
    if (done.broken.length) process.exitCode = EXIT.finding;
    const count = `${done.assets} ${done.assets === 1 ? 'asset' : 'assets'}`;
    const text = done.isQueued ? `Queued ${count} for the workers.` : `Reprocessed ${count}.`;
    answer(options, { json: done, text: done.assets ? text : 'Everything is up to date.' });
  });

export const worker = (options: Common & { untilIdle?: boolean }): Promise<void> =>
  inLibrary(async (library) => {
    const stopping = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM'] as const) {
      process.once(signal, () => {
        say('Stopping after the job in hand. A second signal stops at once.');
        stopping.abort();
      });
    }
    say(
      library.engine === 'postgres' ? 'Waiting for jobs.' : 'SQLite has no queue. Processing whatever is out of date.',
    );
    const mailing = keepSending(library, stopping.signal, say);
    await work(library, {
      untilIdle: options.untilIdle,
      signal: stopping.signal,
      onTrouble: (error) => say(`${messageOf(error)} Trying again.`),
      onOutcome({ order: { source, platform }, error }) {
        const [{ path }, { revision }] = [source.asset, source];
        const text = `${path} (revision ${revision}, ${platform})${error ? `: ${error}` : ''}`;
        answer(options, { json: { path, revision, platform, error }, text });
      },
    }).finally(() => (stopping.abort(), mailing));
  });
