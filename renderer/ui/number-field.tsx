import { useEffect, useRef, type PointerEvent } from 'react';
import { isLengthUnit, LENGTHS } from '../../shared/lengths';
import { toDigits } from '../../shared/numbers';
import { usePreferences } from '../store/preferences';
import { evaluate } from './arithmetic';
import { DraftInput } from './draft-input';
import './field.css';
import { scaled, type Gesture } from './gesture';
import './number-field.css';
import { clamp, formatNumber, scrubber, type Range } from './numbers';

/** A press that moves fewer pixels than this is a click. */
const SLACK = 3;

interface NumberFieldProps extends Gesture<number>, Range {
  /** The accessible name. */
  label: string;
  /** A letter in front of the value. X, Y and Z take their axis's colour. */
  prefix?: string;
  unit?: string;
  value: number;
  /** What one pixel of scrubbing changes. */
  step: number;
  isReadOnly?: boolean;
  /** It stands for several values that differ. A drag starts from `value`. */
  isMixed?: boolean;
}

/** Drag to scrub (Shift is finer, Ctrl snaps, Escape cancels), or click to type a number or a sum. */
export function NumberField(props: NumberFieldProps) {
  const unit = usePreferences((preferences) => preferences.unit);
  if (!unit || unit === props.unit || !isLengthUnit(props.unit)) return <Scrubber {...props} />;
  // A length is shown and typed in the unit that the user prefers.
  const scale = LENGTHS[props.unit] / LENGTHS[unit];
  const shown = (stored: number) => toDigits(stored * scale, 8);
  const { value, step, min, max } = props;
  const numbers = { value: shown(value), step: shown(step), min: min && shown(min), max: max && shown(max) };
  return <Scrubber {...props} {...scaled(props, scale)} {...numbers} unit={unit} />;
}

function Scrubber(props: NumberFieldProps) {
  const { label, prefix, unit, value, step, min, max, isReadOnly, isMixed, onCommit } = props;
  const input = useRef<HTMLInputElement>(null);
  const cancelDrag = useRef<() => void>(undefined);
  // A drag outlives the render in which it began.
  const latest = useRef(props);
  useEffect(() => void (latest.current = props));
  useEffect(() => () => cancelDrag.current?.(), []);

  function read(text: string): number | undefined {
    const bare = text.trim();
    const typed = evaluate(unit && bare.endsWith(unit) ? bare.slice(0, -unit.length) : bare);
    return typed === undefined ? undefined : clamp(typed, props);
  }

  function startDrag(down: PointerEvent<HTMLElement>) {
    if (isReadOnly || down.button !== 0 || document.activeElement === input.current) return;
    down.preventDefault();
    const focused = document.activeElement;
    // Preventing the default keeps the focus where it is, which would leave another field's typing uncommitted.
    if (focused instanceof HTMLInputElement && focused.type === 'text') focused.blur();
    const field = down.currentTarget;
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const scrub = scrubber(value, step, props);
    let x = down.clientX;
    let reached: number | undefined;

    const stop = () => {
      listening.abort();
      cancelDrag.current = undefined;
    };
    const cancel = () => {
      stop();
      if (reached !== undefined) latest.current.onCancel();
    };
    const move = (event: globalThis.PointerEvent) => {
      if (reached === undefined && Math.abs(event.clientX - x) < SLACK) return;
      reached = scrub(event.clientX - x, event);
      x = event.clientX;
      latest.current.onPreview(reached);
    };
    const release = () => {
      if (reached === value) return cancel();
      stop();
      if (reached === undefined) input.current?.focus();
      else latest.current.onCommit(reached);
    };
    const escape = (event: KeyboardEvent) => {
      if (event.key !== 'Escape') return;
      event.stopImmediatePropagation();
      cancel();
    };

    cancelDrag.current = cancel;
    field.setPointerCapture(down.pointerId);
    field.addEventListener('pointermove', move, options);
    field.addEventListener('pointerup', release, options);
    field.addEventListener('lostpointercapture', cancel, options);
    window.addEventListener('keydown', escape, options);
  }

  return (
    <div className="ui-field ui-number" onPointerDown={startDrag} title={`${label}: ${value} ${unit ?? ''}`.trim()}>
      {prefix && <span data-prefix={prefix}>{prefix}</span>}
      <DraftInput
        ref={input}
        role="spinbutton"
        aria-label={label}
        aria-valuenow={value}
        aria-valuemin={min}
        aria-valuemax={max}
        readOnly={isReadOnly}
        aria-valuetext={isMixed ? 'Mixed' : undefined}
        value={isMixed ? '' : String(value)}
        summary={isMixed ? 'Mixed' : formatNumber(value)}
        accepts={(text) => read(text) !== undefined}
        stepped={(text, direction, keys) => String(scrubber(read(text) ?? value, step, props)(direction * 10, keys))}
        onCommit={(text) => {
          const typed = read(text);
          if (typed !== undefined && (isMixed || typed !== value)) onCommit(typed);
        }}
      />
      {unit && !isMixed && <span className="ui-unit">{unit}</span>}
    </div>
  );
}
