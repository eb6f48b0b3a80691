import type { FormatWriter } from './subject';

interface Exportable {
  label: string;
  /** Of a format that is written from the decoded scene. It loads when it is first needed. */
  writer?: () => Promise<FormatWriter>;
}

const FORMATS = {
  glb: { label: 'glTF, in one file', writer: async () => (await import('../gltf/write/file')).writeGlb },
  gltf: {
    label: 'glTF, with its data and textures beside it',
    writer: async () => (await import('../gltf/write/file')).writeGltf,
  },
  obj: { label: 'Wavefront OBJ, with its materials', writer: async () => (await import('./obj')).writeObj },
  ply: { label: 'PLY', writer: async () => (await import('./ply')).writePly },
  stl: { label: 'STL', writer: async () => (await import('./stl')).writeStl },
  dae: { label: 'COLLADA' },
  zae: { label: 'COLLADA archive' },
  kmz: { label: 'Google Earth' },
};

export type ExportFormat = keyof typeof FORMATS;

/** What a scene can be exported as, by extension. */
export const EXPORT_FORMATS: Record<ExportFormat, Exportable> = FORMATS;

export const isExportFormat = (extension: string): extension is ExportFormat => Object.hasOwn(FORMATS, extension);
