import type { Handlers, Schemas } from '../../shared/ipc/peer';
import type { FeatureChannels } from '../../shared/ipc/workspace';
import { animating } from './animating';
import { colliding } from './colliding';
import { comparing } from './comparing';
import { conditioning } from './conditioning';
import { converting } from './converting';
import { editing } from './editing';
import type { Service } from './feature';
import { following } from './following';
import { materials } from './materials';
import { owning } from './owning';
import { physics } from './physics';
import { referencing } from './referencing';
import { touring } from './touring';
import { validating } from './validating';

// prettier-ignore
const FEATURES = [
  animating,
  colliding,
  comparing,
  conditioning,
  converting,
  editing,
  following,
  materials,
  owning,
  physics,
  referencing,
  touring,
  validating,
];

export const featureSchemas: Schemas<FeatureChannels> = Object.assign({}, ...FEATURES.map(({ schemas }) => schemas));

export const featureHandlers = (service: Service): Handlers<FeatureChannels> =>
  Object.assign({}, ...FEATURES.map((feature) => feature.handlers(service)));
