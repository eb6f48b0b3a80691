import { findNamed } from '../../shared/collada/address';
import { changeFile, type ChangeOptions } from './change';

export const transfer = (file: string, ids: string[], options: ChangeOptions & { to: string }) =>
  changeFile(file, options, ({ assets }) => [
    { kind: 'transfer', elements: ids.map((id) => findNamed(assets, id).key), to: options.to },
  ]);
