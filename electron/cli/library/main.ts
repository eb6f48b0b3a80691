import { Command, Option } from 'commander';
import { ROLES } from '../../../shared/library/types';
import { PARTS, VERDICTS } from '../../../shared/library/workflow';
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

const repeated = (value: string, others: string[] = []) => [...others, value];
const DB = ['--db <path|url>', "the library, if it is not this working folder's"] as const;

program.commandsGroup('Setting up:');
command(
  'init',
  'make this a working folder, and the library if there is none',
  async () => (await import('./init')).init,
).option('--db <path|url>', 'an SQLite file, or postgres://user@host/database');
const MAIL = ['--mail', "the password of the library's mail server"] as const;
command('login', "put a password in the system's key store", async () => (await import('./login')).login)
  .option(...DB)
  .option(...MAIL);
command('logout', 'take it out again', async () => (await import('./login')).logout)
  .option(...DB)
  .option(...MAIL);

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
)
  .option('--if-approved', 'connect only to a library that was set up on this machine; for tools that ask unbidden')
  .addOption(new Option('--surveyed').hideHelp());
command('log [paths...]', 'list check-ins and what else is on record', async () => (await import('./log')).log).option(
  '-n, --limit <count>',
  'only the newest',
);
command(
  'merge [paths...]',
  "bring the library's changes into stale files",
  async () => (await import('./merge')).merge,
).addOption(new Option('--prefer <side>', 'who wins a conflict').choices(['ours', 'theirs']));
command(
  'move <from> <to...>',
  'move or rename, and mend the links; several go into the last path',
  async () => (await import('./arrange')).move,
).option(...COMMENT);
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
command(
  'search [words...]',
  'find assets by name, tag, state and contents',
  async () => (await import('./search')).search,
)
  .option('--in <folder>', 'only below this folder')
  .option('--tag <tag>', 'with this tag; repeatable', repeated)
  .option('--type <type>', 'of this type')
  .option('--state <state>', 'not-ready, ready or final')
  .option('--group <name>', 'in this group')
  .option('--material <text>', "with this in a material's name")
  .option('--node <text>', "with this in a node's name")
  .option('--texture <text>', "with this in a texture's name")
  .option('--min-triangles <count>', 'with at least so many')
  .option('--max-triangles <count>', 'with at most so many')
  .option('--placeholder', 'only placeholders')
  .option('--locked', 'only what is checked out')
  .option('--branched', 'only what is branched')
  .option('-n, --limit <count>', 'only the first');
command(
  'state <paths...>',
  'show the state, or set it: not-ready, ready or final',
  async () => (await import('./state')).state,
).usage('[options] <paths...> [state]');
command(
  'branch <paths...>',
  'rework assets while the game keeps this revision',
  async () => (await import('./state')).branch,
);
command(
  'unbranch <paths...>',
  'release the latest revision to the game',
  async () => (await import('./state')).unbranch,
);
command('meta <paths...>', 'show or change metadata and tags', async () => (await import('./metadata')).meta)
  .option('--author <name>', 'who made it')
  .option('--copyright <text>', 'whose it is')
  .option('--placeholder', 'it stands in for something to come')
  .option('--no-placeholder', 'it is the real thing')
  .addOption(new Option('--approval <verdict>', 'on the latest revision (lead)').choices(VERDICTS))
  .option('--tag <tag>', 'add a tag; repeatable', repeated)
  .option('--untag <tag>', 'remove one', repeated)
  .option('--bug <url>', 'add a link to the bug tracker; repeatable', repeated)
  .option('--unbug <url>', 'remove one', repeated);
command(
  'group [name] [paths...]',
  'list groups, or make files one game object',
  async () => (await import('./metadata')).group,
)
  .option('--as <part>', `lod0, lod1..., ${PARTS.join(', ')} (default: by the file's name)`)
  .option('--remove', 'take the files out, or with none, all');
const FOR = ['--for <person>', 'for another (lead)'] as const;
command(
  'subscribe [paths...]',
  'hear when assets are first ready; or list subscriptions',
  async () => (await import('./notices')).subscribe,
)
  .option('--email <address>', 'where the mail goes')
  .option(...FOR);
command('unsubscribe <paths...>', 'end subscriptions', async () => (await import('./notices')).unsubscribe).option(
  ...FOR,
);
command('notices', 'list what is new for you', async () => (await import('./notices')).notices).option(
  '--all',
  'also what you have seen',
);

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
command('people [name]', 'list people, or set a role or an address', async () => (await import('./people')).people)
  .addOption(new Option('--role <role>', 'their rights (admin)').choices([...ROLES, 'none']))
  .option('--email <address>', 'where their mail goes, or none');
command('mail', 'show the outbox, or set the mail server', async () => (await import('./mail')).mail)
  .option('--server <url>', 'smtp://user@host:587 or smtps://host, with no password (admin)')
  .option('--from <address>', 'the sender (admin)')
  .option('--off', 'send no mail (admin)')
  .option('--send', 'send all that waits, now')
  .addOption(new Option('--send-due').hideHelp());
command('tools', 'show or set the versions that the studio expects', async () => (await import('./tools')).tools)
  .option('--expect <tool=version>', 'Daedal or an exporter; the version may be none; repeatable (admin)', repeated)
  .option('--post <file>', 'offer a package of the expected Daedal; repeatable (admin)', repeated)
  .option('--download [name]', 'get the package for this system, or the one named')
  .option('-o, --output <folder>', 'where it goes (default: here)');
command(
  'verify',
  'check all content against its hashes, and the tables',
  async () => (await import('./safety')).verify,
).option(...DB);
command('backup [file]', 'write the whole library to one file', async () => (await import('./safety')).backup)
  .option('-o, --output <file>', 'the same as naming the file')
  .option(...DB);
command(
  'restore <file>',
  'make a library from a backup, on either database',
  async () => (await import('./safety')).restore,
).option('--db <path|url>', 'a new SQLite file, or an empty PostgreSQL database');

export const run = async (words: string[]): Promise<void> => void (await program.parseAsync(words, { from: 'user' }));
