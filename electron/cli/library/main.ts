import { Command, Option } from 'commander';
import { EXIT, fail, type Common } from '../command';

const program = new Command('daedal library')
  .description('Keep assets in a library. Run these inside a working folder.')
  .exitOverride(({ exitCode }) => process.exit(exitCode ? EXIT.wrong : EXIT.done));

/** `load` gives the command's code, so that it is read only when it runs. */
function command(usage: string, summary: string, load: () => Promise<(...args: never[]) => Promise<unknown>>): Command {
  const added = program.command(usage).description(summary).option('--json', 'print JSON lines');
  return added.action(async (...args) => {
    try {
      await (
        await load()
      )(...(args as never[]));
    } catch (error) {
      const { explained } = await import('../../library/database/failures');
      fail(explained(error), added.opts<Common>());
    }
  });
}

program.commandsGroup('Setting up:');
command(
  'init',
  'make this a working folder, and the library if there is none',
  async () => (await import('./init')).init,
).option('--db <path|url>', 'an SQLite file, or postgres://user@host/database');

program.commandsGroup('Working:');
const COMMENT = ['-m, --message <comment>', 'what changed, and why'] as const;
const LATER = ['--no-process', 'leave validation, thumbnails and pipelines to reprocess or build'] as const;
const YES = ['-y, --yes', 'take the files that it needs from outside the working folder'] as const;
command(
  'add <paths...>',
  'put files in, with their textures and references',
  async () => (await import('./submit')).add,
)
  .option(...COMMENT, '')
  .option('--to <folder>', 'where files from outside the working folder go (default: here)')
  .option('--dry-run', 'list what would be taken')
  .option(...LATER)
  .option(...YES);
command('checkout <paths...>', 'lock files, and make them writable', async () => (await import('./checkout')).checkout);
command('checkin [paths...]', 'store the changed files, all or none', async () => (await import('./submit')).checkin)
  .requiredOption(...COMMENT)
  .option('--keep', 'keep them checked out')
  .option('--take', 'agree that ownership records are dropped')
  .option(...LATER)
  .option(...YES);
command('revert [paths...]', 'give up changes and locks', async () => (await import('./checkout')).revert).option(
  '--to <revision>',
  'check one file out with the content of an earlier revision',
);
command('sync [paths...]', 'get the latest; local changes stay', async () => (await import('./sync')).sync).option(
  '--revision <number>',
  'get the files as they were after that check-in',
);
command(
  'status [paths...]',
  'list what is changed, checked out or out of date',
  async () => (await import('./status')).status,
);
command('log [paths...]', 'list check-ins and what else is on record', async () => (await import('./log')).log).option(
  '-n, --limit <count>',
  'only the newest',
);
command(
  'merge [paths...]',
  "bring the library's changes into stale files",
  async () => (await import('./merge')).merge,
).addOption(new Option('--prefer <side>', 'who wins a conflict').choices(['ours', 'theirs']));
command('move <from> <to>', 'move or rename, and mend the links', async () => (await import('./arrange')).move).option(
  ...COMMENT,
);
command('delete <paths...>', 'delete files, keeping their history', async () => (await import('./arrange')).remove)
  .option(...COMMENT)
  .option('--force', 'also if other files use them');
command('undelete <paths...>', 'bring deleted files back', async () => (await import('./arrange')).undelete).option(
  ...COMMENT,
);
command(
  'unlock <paths...>',
  "break another's lock, on record (lead)",
  async () => (await import('./checkout')).unlock,
).requiredOption('-m, --message <reason>', 'why');

program.commandsGroup('Finding and workflow:');

program.commandsGroup('Making the game:');
const PLATFORM = '--platform <name>';
command('build', 'export the game-ready assets, with a manifest', async () => (await import('./build')).build)
  .requiredOption('-o, --output <folder>', 'where it goes; only what changed is written')
  .option(PLATFORM, "use this platform's pipelines")
  .addOption(new Option('--reproduce <number>', 'write an earlier build again, byte for byte').conflicts('platform'));
command('builds', 'list the builds', async () => (await import('./build')).builds);
command(
  'reprocess [paths...]',
  'remake the in-game versions that are out of date',
  async () => (await import('./reprocess')).reprocess,
)
  .option(PLATFORM, 'for this platform alone')
  .option('--force', 'also those that are up to date')
  .option('--no-wait', 'on PostgreSQL, leave the jobs to the workers');
command(
  'worker',
  'take a share of the reprocessing, until stopped',
  async () => (await import('./reprocess')).worker,
).option('--until-idle', 'end once nothing is left to do');
command('types', 'list the asset types, with their pipelines', async () => (await import('./types')).types);
command('type <name>', 'define or change an asset type (admin)', async () => (await import('./types')).type)
  .addOption(new Option('--kind <kind>', 'what its assets are').choices(['mesh', 'texture', 'file']))
  .option('--match <patterns...>', "the new assets that get it, as in 'ui/**' or '*_n.png'")
  .addOption(new Option('--remove', 'remove the type').conflicts(['kind', 'match']));
command('pipeline <type>', "set a type's pipeline (admin)", async () => (await import('./types')).pipeline)
  .option(PLATFORM, 'for this platform', 'default')
  .option('--steps <steps>', 'as in triangulate,lods,convert:format=glb, or ktx2:size=1024, or none')
  .addOption(new Option('--pipeline <json>', 'the steps that the window has saved').conflicts('steps'))
  .addOption(new Option('--reset', 'back to the default').conflicts(['steps', 'pipeline']));
command(
  'retype <type> <paths...>',
  'give assets another type; auto goes by the patterns',
  async () => (await import('./types')).retype,
);
program
  .command('run-jobs', { hidden: true })
  .action(async () => (await import('../../library/making/pipeline/serve')).serve());

program.commandsGroup('Administration:');

export const run = async (words: string[]): Promise<void> => void (await program.parseAsync(words, { from: 'user' }));
