import { Command } from 'commander';
import { description, version } from '../../package.json';
import { messageOf, UserError } from '../../shared/errors';
import { withCollideFlags } from './collide-flags';
import { EXIT, say } from './command';

const program = new Command('daedal')
  .description(description)
  .version(version)
  .enablePositionalOptions()
  .exitOverride(({ exitCode }) => process.exit(exitCode ? EXIT.wrong : EXIT.done))
  .argument('[files...]', 'files to open in the window')
  .action(async (files: string[]) => (await import('./open')).openWindow(files));

/** Loads a command's code only when it runs. */
function command<Name extends string>(
  usage: `${Name} ${string}`,
  summary: string,
  load: () => Promise<Record<NoInfer<Name>, (...args: never[]) => Promise<unknown>>>,
): Command {
  const name = usage.split(' ')[0] as Name;
  return program
    .command(usage)
    .description(summary)
    .option('--json', 'print one JSON line for each input')
    .action(async (...args) => void (await (await load())[name](...(args as never[]))));
}

const changing = (each: Command) =>
  each
    .option('-o, --output <file>', 'write there, not in place')
    .option('--take', 'let Daedal take ownership of what the change touches');

const timed = (each: Command) =>
  each
    .option('--time <seconds>', 'pose the scene as its animation has it then')
    .option('--clip <name>', 'play only the animations of this clip');

/** So that a script can pass --take to every command that writes. */
const TAKE_OUTSIDE = 'also take files from outside the folder that are no images, models or shaders';
const NOTHING_TO_TAKE = 'has no effect: no asset changes its owner';

timed(command('info <files...>', 'print counts, bounds, textures and problems', () => import('./info')));
command('get <file> <target>', 'print a value, as in Box/translate or red/diffuse', () => import('./get'));
changing(command('set <file> <target> <value...>', "change a value, or a material's texture", () => import('./set')))
  .option('--override', "for this material alone, not for all of its effect; 'none' reverts that")
  .option('--replace', "let a colour take the place of a channel's texture");
changing(command('bind <file> <node> <symbol> <material>', "rebind one of a node's materials", () => import('./bind')))
  .option('--only', 'in this node alone, where its component shows elsewhere too')
  .option('--copy', 'bind a copy of the material')
  .option('--uv <name=set>', 'the UV set for the textures that ask for that name');
changing(
  command('material <file> [action] [words...]', 'list, make, replace and tidy materials', () => import('./material')),
).addHelpText(
  'after',
  `
Actions:
  list, users MATERIAL, new [NAME], duplicate MATERIAL [NAME], unique MATERIAL, rename MATERIAL NAME,
  replace MATERIAL OTHER, delete MATERIAL, delete-unused, merge-duplicates, add-library FILE, remove-library FILE`,
);
timed(command('render <files...>', 'draw pictures on a transparent ground', () => import('./render')))
  .requiredOption('-o, --output <png|folder>', 'where the pictures go')
  .option('--camera <name>', 'look through this camera, by its id or name or those of its node')
  .option('--size <WxH>', 'in pixels', '512x512')
  .option('--lights <studio|file>', 'what lights the scene', 'studio')
  .option(
    '--transparency <auto|written|inverted>',
    'how to read it; auto corrects the exporters that invert it',
    'auto',
  )
  .option('--technique <name>', 'draw the technique of this name or profile where a material has one');
changing(command('tour <file>', 'add a camera that flies a tour, or record a video', () => import('./tour')))
  .option('--from <json|plist>', 'the file that holds the tour')
  .option('--turntable', 'go once around the scene')
  .option('--name <name>', 'which tour of several; else what to call it')
  .option('--seconds <number>', 'how long the tour takes')
  .option('--closed', 'return to the start')
  .option('--look <targets|ahead|scene>', 'what the camera looks at')
  .option('--record <mp4|webm|folder>', 'record the tour, or without one the animation, and leave the file as it is')
  .option('--fps <number>', 'frames a second of the recording', '30')
  .option('--size <WxH>', 'of the recording, in pixels', '1280x720')
  .option('--lights <studio|file>', 'what lights the recording', 'studio')
  .option('--camera <name>', 'record the animation through this camera of the file');
changing(command('refs <file>', 'list or repair references to other files', () => import('./refs')))
  .option('--relink <folder>', 'point missing and guessed references at files under this folder')
  .option('--write-guesses', 'point guessed references at the files that were guessed');
changing(command('embed <file>', 'merge referenced files into this one', () => import('./embed')))
  .option('--only <references...>', 'these alone, as written or by path')
  .option('--import <file>', 'merge in a file that is not referenced yet')
  .option('--dry-run', 'list the id clashes and shared assets, and write nothing');
command('extract <file> <ids...>', 'copy assets, with all that they need, to a new file', () => import('./extract'))
  .requiredOption('-o, --output <file>', 'the new .dae')
  .option('--move', 'leave references to the new file in their place')
  .option('--take', NOTHING_TO_TAKE);
command('pack <file>', 'collect a file with all that it needs', () => import('./pack'))
  .requiredOption('-o, --output <folder|zae|kmz>', 'where it goes')
  .option('--dry-run', 'list what would be packed, and write nothing')
  .option('--yes', TAKE_OUTSIDE)
  .option('--take', NOTHING_TO_TAKE);
command('convert <file>', 'write glTF, GLB, OBJ, PLY, STL, DAE, ZAE or KMZ', () => import('./convert'))
  .requiredOption('-o, --output <file>', 'its extension gives the format')
  .option('--nodes <A,B>', 'only these nodes, by id or name, with all below them')
  .option('--location <lat,lon[,alt[,heading]]>', 'where a KMZ stands, in degrees and metres')
  .option('--yes', TAKE_OUTSIDE)
  .option('--take', NOTHING_TO_TAKE);
command('owners <file>', 'list the assets by the tool that owns them', () => import('./owners'));
changing(
  command('transfer <file> <ids...>', 'hand assets to another owner', () => import('./transfer')),
).requiredOption('--to <tool>', 'Daedal, or any other tool');
const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
changing(command('update <file>', 'take in a new export, and keep what others own', () => import('./update')))
  .requiredOption('--from <export>', 'the export; the file itself, if the exporter has overwritten it')
  .option('--as <tool>', 'the tool that the export counts as')
  .option('--accept <id>', 'apply the ignored changes to this asset, or with * to all', repeated)
  .option('--choose <id=choice>', 'answer a question', repeated)
  .option('--dry-run', 'only list the changes');
command('diff <files...>', 'tell how two versions differ, by asset and property', () => import('./diff'))
  .usage('[options] <a> <b>')
  .option('--tolerance <number>', 'the most that two numbers may differ by', '1e-6');
command('merge <base> <ours> <theirs>', 'combine the changes of two versions', () => import('./merge'))
  .requiredOption('-o, --output <file>', 'where the result goes; it may be <ours>')
  .option('--prefer <ours|theirs>', 'settle every conflict for that side');
withCollideFlags(
  changing(command('collide <file>', 'add a collision node, or rebuild the stale ones', () => import('./collide'))),
);
changing(command('animate <file>', "play another file's animation on this file's rig", () => import('./animate')))
  .requiredOption('--from <file>', 'the file with the animation')
  .option('--embed', 'copy the animation in, where the default is a reference');
changing(command('condition [files...]', 'run conditioners on files or folders', () => import('./condition')))
  .option('--steps <steps>', 'as in bake:rate=60,reduce-keys')
  .option('--pipeline <json>', 'the steps that the window has saved')
  .option('--force', 'build even what is up to date')
  .option('--watch', 'go on, and build again what changes')
  .option('--list', 'show the steps and their options');
changing(command('validate <files...>', 'check the schema and coherency', () => import('./validate')))
  .option('--schema <xsd>', 'use this XSD in place of the built-in schema')
  .option('--for <destination|json>', 'also check for google-earth, second-life, gazebo, budget, or your own')
  .option('--fix', 'apply the safe remedies first, and save')
  .option('--fail-on <warnings|notes|errors|schema|nothing>', 'what makes the exit status 1', 'warnings');
program
  .command('library [words...]')
  .description('keep assets in a library: revisions, check-out, workflow and game builds')
  .helpOption(false)
  .allowUnknownOption()
  .passThroughOptions()
  .action(async () =>
    (await import('./library/start')).library(process.argv.slice(process.argv.indexOf('library', 2) + 1)),
  );

// A reader that has had enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? undefined : EXIT.wrong),
);

// The space keeps a value such as "-1 0 0" from being read as an option.
const args = process.argv.slice(2).map((arg) => (/^-[\d.]/.test(arg) ? ` ${arg}` : arg));

program
  .parseAsync(args, { from: 'user' })
  .catch((error: unknown) => {
    say(error instanceof UserError ? messageOf(error) : String((error as Error).stack));
    process.exitCode = EXIT.wrong;
  })
  // Once all is written there is no need to take a large scene apart.
  .then(() => process.stdout.write('', () => process.stderr.write('', () => process.exit())));
