import { scratch } from '../../collada/mesh/scratch';
import { flawFinding } from '../../collada/reading';
import { countAttribute } from '../../collada/source';
import { bytesOf, fromBinary, LESS, toBinary, viewOf } from '../../xml/bytes';
import { setText } from '../../xml/compose';
import type { XmlElement } from '../../xml/element';
import {
  areFinite,
  numberList,
  readFloats,
  readIntegers,
  readNumbers,
  type Flaw,
  type OnFlaw,
} from '../../xml/numbers';
import { progress, scanIntegers } from '../../xml/scan';
import { plainBytes } from '../../xml/text';
import { quoted, type Check, type Fix } from '../check';
import type { ValueRule } from './values';

/** Comments keep their commas. */
const respell = (label: string, change: (token: string) => string): Fix => ({
  label,
  *steps(element) {
    const text = toBinary(bytesOf(element.tail)).replace(/<!--[^]*?-->|[^\s<]*,[^\s<]*/g, (token) =>
      token[0] === '<' ? token : change(token),
    );
    yield { op: 'setText', element: element.key, text: fromBinary(text) };
  },
});

const DECIMAL_COMMA = /^[+-]?\d*,\d+(e[+-]?\d+)?$/i;

/** Each writes what Daedal reads anyway. */
function remedyFor(flaw: Flaw, isWhole: boolean): Fix | undefined {
  if (flaw === 'decimal-comma')
    return respell('Write decimal points', (token) => (DECIMAL_COMMA.test(token) ? token.replace(',', '.') : token));
  if (flaw !== 'comma-separated') return undefined;
  return respell('Write spaces for the commas', (token) =>
    !isWhole && DECIMAL_COMMA.test(token) ? token : token.replaceAll(',', ' ').trim(),
  );
}

function flawsOf(check: Check, element: XmlElement, rule: ValueRule): OnFlaw {
  let told: Flaw[] = [];
  return (flaw, token) => {
    // INF and NaN are the schema's own.
    if (!rule.accepts(token)) check.schemaValid = false;
    if (told.includes(flaw)) return;
    told = [...told, flaw];
    const { code, message } = flawFinding(flaw, token, element.key);
    check.flag('warning', code, element, message, remedyFor(flaw, rule.kind !== 'num'));
  };
}

/** Checks numbers straight from the bytes, keeps bulk lists for the checks to come, and returns how many there are. */
export function checkNumbers(check: Check, element: XmlElement, rule: ValueRule): number {
  const onFlaw = flawsOf(check, element, rule);
  if (rule.list?.[1] !== Infinity) return readNumbers(element, onFlaw).length;
  const list = numberList(element);
  const values =
    rule.kind === 'num'
      ? readFloats(list, countAttribute(element, 'count') ?? 0, onFlaw, scratch)
      : checkIntegers(check, element, rule, onFlaw);
  if (list.held && !areFinite(values)) onFlaw('not-finite', 'NaN');
  check.lists.set(element, values);
  return values.length;
}

function checkIntegers(check: Check, element: XmlElement, rule: ValueRule, onFlaw: OnFlaw): Int32Array {
  const list = numberList(element);
  const { source, start, end } = list.text;
  if (!list.held && source[end] === LESS) {
    const values = scratch(Int32Array, (end - start + 1) >> 1);
    progress.filled = 0;
    if (scanIntegers(viewOf(source), start, end, values) >= end) return values.subarray(0, progress.filled);
  }
  let isTold = false;
  const values = readIntegers(list, Infinity, (flaw, token) => {
    if (rule.accepts(token)) return;
    isTold = true;
    onFlaw(flaw, token);
  });
  // The reader takes "-1" and "2.0" without a word.
  const stray = list.held
    ? values.find((value) => value < 0 && rule.kind === 'count')?.toString()
    : oddWords(element).find((word) => !rule.accepts(word));
  if (stray !== undefined && !isTold) {
    const message = `<${element.name}> holds ${quoted(stray)}, which should be ${rule.words}.`;
    const isLoose = values.every((value) => value >= 0);
    const remedy: Fix = { label: 'Write whole numbers', steps: (now) => setText(now, text) };
    const text = isLoose ? values.join(' ') : '';
    check.breach('schema/value', element, message, isLoose ? remedy : undefined);
  }
  return values;
}

const oddWords = ({ tail, document }: XmlElement): string[] =>
  toBinary(plainBytes(tail, document.entities)).match(/(?<!\S)\d*[^\d\s]\S*/g) ?? [];
