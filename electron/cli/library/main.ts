import { Command } from 'commander';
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

program.commandsGroup('Finding and workflow:');

program.commandsGroup('Making the game:');

program.commandsGroup('Administration:');

export const run = async (words: string[]): Promise<void> => void (await program.parseAsync(words, { from: 'user' }));
