import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { messageOf, refuse } from '../../shared/errors';
import { isSameTool, toolName } from '../../shared/ownership/tools';
import { extensionOf } from '../files/extension';

export const CHOOSE_PROGRAM = 'Choose one in Preferences, under External editors.';

/** Starts a program that the user chose, and leaves it running. `what` names it in a failure. */
export async function startProgram(what: string, program: string, words: string[]): Promise<void> {
  const hasOptions = words[0].startsWith('-');
  const [command, ...before] = /\.app\/?$/.test(program)
    ? ['open', '-a', program, ...(hasOptions ? ['-n', '--args'] : [])]
    : [program];
  const started = spawn(command, [...before, ...words], { detached: true, stdio: 'ignore' });
  started.unref();
  await once(started, 'spawn').catch((error) =>
    refuse(`${what} did not start: ${messageOf(error)}. ${CHOOSE_PROGRAM}`),
  );
}

const BLENDER_IMPORTERS: Record<string, string | undefined> = {
  dae: 'wm.collada_import',
  glb: 'import_scene.gltf',
  gltf: 'import_scene.gltf',
  fbx: 'import_scene.fbx',
  obj: 'wm.obj_import',
};

/** Blender opens only its own files by name. The path stays an argument, so that no name is ever run as Python. */
function wordsFor(tool: string, path: string): string[] {
  const importer = isSameTool(toolName(tool), 'Blender') && BLENDER_IMPORTERS[extensionOf(path)];
  if (!importer) return [path];
  return ['--python-expr', `import bpy, sys; bpy.ops.${importer}(filepath=sys.argv[-1])`, '--', path];
}

/** Opens a file in an owning tool, such as Maya. `programs` is the preference `toolPrograms`. */
export async function openInTool(programs: Record<string, string>, tool: string, path: string): Promise<void> {
  const program = Object.entries(programs).find(([name]) => isSameTool(name, toolName(tool)))?.[1];
  if (!program) return refuse(`No program is set for ${tool}. ${CHOOSE_PROGRAM}`);
  await startProgram(tool, program, wordsFor(tool, resolve(path)));
}
