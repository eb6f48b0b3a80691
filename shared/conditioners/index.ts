import { UserError } from '../errors';
import * as all from './all';
import type { Conditioner } from './conditioner';

export const CONDITIONERS: Record<string, Conditioner> = { ...all };

export function conditionerNamed(name: string): Conditioner {
  if (Object.hasOwn(CONDITIONERS, name)) return CONDITIONERS[name];
  throw new UserError(`There is no step "${name}". There are ${Object.keys(CONDITIONERS).join(', ')}.`);
}
