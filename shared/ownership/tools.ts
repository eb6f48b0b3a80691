export const DAEDAL = 'Daedal';

export const isForeign = (owner: string | undefined): owner is string => owner !== undefined && owner !== DAEDAL;

/** A name that the table does not know may be typed in another letter case. */
export const isSameTool = (a: string | undefined, b: string | undefined): boolean =>
  a?.toLowerCase() === b?.toLowerCase();

/** The first match wins, so a name that mentions two tools goes to the one that holds the scene. */
const TOOLS: [RegExp, string][] = [
  [/^daedal\b/i, DAEDAL],
  [/blender|avastar/i, 'Blender'],
  [/maya|^OpenCOLLADA\s?20\d\d/i, 'Maya'],
  [/3ds\s?max|3d studio max|collada\s?max/i, '3ds Max'],
  [/sketchup/i, 'SketchUp'],
  [/cinema\s?4d/i, 'Cinema 4D'],
  [/softimage|\bxsi\b|crosswalk/i, 'Softimage'],
  [/\bmodo\b/i, 'Modo'],
  [/lightwave/i, 'LightWave'],
  [/houdini/i, 'Houdini'],
  [/solidworks/i, 'SolidWorks'],
  [/meshlab|vcglib/i, 'MeshLab'],
  [/wings\s?3d/i, 'Wings 3D'],
  [/rhino/i, 'Rhino'],
  [/daz\s?studio/i, 'DAZ Studio'],
  [/makehuman/i, 'MakeHuman'],
  [/openrave/i, 'OpenRAVE'],
  [/bullet physics/i, 'Bullet'],
  [/fx composer/i, 'FX Composer'],
  [/assimp/i, 'Assimp'],
  [/^fbx\b/i, 'FBX'],
];

export const KNOWN_TOOLS = TOOLS.map(([, name]) => name).filter(isForeign);

const VERSION =
  /[\s,;-]+(?:\(?(?:version|ver|build|rev|revision)\b[\s:.]*|v[:.]?\s?|r)?\d+(?:[.-]\w+)*(?=$|[\s,;)]).*$/is;

/** The tool behind an `<authoring_tool>`, without versions and plug-ins. An unknown name loses only its version. */
export function toolName(written: string): string {
  const name = written.trim().slice(0, 500);
  return TOOLS.find(([pattern]) => pattern.test(name))?.[1] ?? name.replace(VERSION, '');
}

const PROFILES: [RegExp, string][] = [
  [/^google/i, 'SketchUp'],
  [/max/i, '3ds Max'],
];

/** The tool that reads a `<technique profile>`. */
export const readerOfProfile = (profile: string): string =>
  PROFILES.find(([pattern]) => pattern.test(profile))?.[1] ?? toolName(profile);
