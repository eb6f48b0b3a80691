import * as v from 'valibot';
import { addChannel } from './add-channel';
import { bind } from './bind';
import { duplicate } from './duplicate';
import type { Data, EditType } from './edit';
import { merge } from './merge';
import { place } from './place';
import { remove } from './remove';
import { rename } from './rename';
import { reparent } from './reparent';
import { setMetadata } from './set-metadata';
import { setNumbers } from './set-numbers';
import { transfer } from './transfer';
import { update } from './update';

const TYPES = {
  addChannel,
  bind,
  duplicate,
  merge,
  place,
  remove,
  rename,
  reparent,
  setMetadata,
  setNumbers,
  transfer,
  update,
};

type Types = typeof TYPES;

export type Edit = { [Kind in keyof Types]: { kind: Kind } & Data<Types[Kind]['fields']> }[keyof Types];

export const editSchema = v.variant(
  'kind',
  Object.entries(TYPES).map(([kind, { fields }]) => v.object({ kind: v.literal(kind), ...fields })),
) as v.GenericSchema<unknown, Edit>;

export const typeOf = ({ kind }: Edit): EditType<v.ObjectEntries> => TYPES[kind];
