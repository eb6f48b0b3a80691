import { frameOf, type UpAxis } from '../collada/frame';
import { UNITS } from '../lengths';
import { conditioner } from './conditioner';
import { choice } from './options';

export const reframe = conditioner({
  title: 'Convert unit and up axis',
  summary: 'Rewrites every length and direction, so that the model keeps its real size and stays upright.',
  options: { unit: choice('Unit', ['keep', ...Object.keys(UNITS)]), up: choice('Up axis', ['keep', 'X', 'Y', 'Z']) },
  prepare: () => import('../reframe/convert'),
  run({ assets, notes, signature }, { unit, up }, { convertDocuments }) {
    const to = {
      ...frameOf(assets.main.root),
      ...(unit !== 'keep' && { unit, meter: UNITS[unit] }),
      ...(up !== 'keep' && { upAxis: `${up}_UP` as UpAxis }),
    };
    return convertDocuments(assets, to, notes, signature.time);
  },
});
