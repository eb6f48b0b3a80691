import { resolveAddress } from '../../shared/collada/address';
import type { Assets } from '../../shared/collada/assets';
import type { Edit } from '../../shared/edits';
import { UserError } from '../../shared/errors';
import { parseNumber, readNumbers } from '../../shared/xml/numbers';
import { changeFile, type ChangeOptions } from './change';
import { numbersAt } from './get';

export const set = (file: string, target: string, words: string[], options: ChangeOptions): Promise<void> =>
  changeFile(file, options, ({ assets }) => [editFor(assets, target, parseValue(words.join(' ').trim()))]);

/** Numbers between spaces or commas, or a colour as #rrggbb or #rrggbbaa. */
function parseValue(text: string): number[] {
  const hex = /^#((?:[\da-f]{2}){3,4})$/i.exec(text)?.[1].match(/../g);
  if (hex) return hex.map((pair) => Number((parseInt(pair, 16) / 255).toFixed(6)));
  const values = text.split(/[\s,]+/).map((word) => parseNumber(word));
  if (!values.every(Number.isFinite))
    throw new UserError(`"${text}" is neither a list of numbers nor a colour such as #ff8000.`);
  return values;
}

function editFor(assets: Assets, address: string, given: number[]): Edit {
  const target = resolveAddress(assets, address);
  const { element, index, channel } = target;
  if (!element && channel && index === undefined) {
    return {
      kind: 'addChannel',
      shader: channel.shader.key,
      channel: channel.name,
      values: given.length === 3 ? [...given, 1] : given,
    };
  }
  const old = numbersAt(target, address);
  // A colour given without alpha keeps the one that it has.
  const values = element?.name === 'color' && old.length === 4 && given.length === 3 ? [...given, old[3]] : given;
  if (!element || values.length !== old.length) {
    throw new UserError(
      `"${address}" takes ${old.length} ${old.length === 1 ? 'number' : 'numbers'}, not ${given.length}.`,
    );
  }
  return {
    kind: 'setNumbers',
    element: element.key,
    values: index === undefined ? values : readNumbers(element).with(index, values[0]),
  };
}
