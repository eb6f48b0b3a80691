import { formatReaders } from '.';

export const COLLADA_EXTENSIONS = ['dae', 'zae', 'kmz'];

/** Of the models that are read into COLLADA. */
export const IMPORTED_EXTENSIONS = [...Object.keys(formatReaders), 'blk'];

const endsInOneOf = (extensions: string[]) => {
  const pattern = new RegExp(`\\.(${extensions.join('|')})$`, 'i');
  return (path: string): boolean => pattern.test(path);
};

export const hasColladaName = endsInOneOf(COLLADA_EXTENSIONS);
export const hasModelName = endsInOneOf([...COLLADA_EXTENSIONS, ...IMPORTED_EXTENSIONS]);
