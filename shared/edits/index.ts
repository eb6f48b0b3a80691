import * as v from 'valibot';
import * as TYPES from './all';
import type { Data, EditType } from './edit';

type Types = typeof TYPES;

export type Edit = { [Kind in keyof Types]: { kind: Kind } & Data<Types[Kind]['fields']> }[keyof Types];

/** The edits that a window may send. */
export const editSchema = v.variant(
  'kind',
  Object.entries(TYPES)
    .filter(([, type]) => !type.namesPaths)
    .map(([kind, { fields }]) => v.object({ kind: v.literal(kind), ...fields })),
) as v.GenericSchema<unknown, Edit>;

export const typeOf = ({ kind }: Edit): EditType<v.ObjectEntries> => TYPES[kind];
