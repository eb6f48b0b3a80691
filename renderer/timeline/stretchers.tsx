import type { PointerEvent } from 'react';
import type { Stretch } from '../../shared/animation/keys';
import { dragKeys } from './drag';
import { chosenOf, moved } from './key-edits';
import { extentOf, type KeySet } from './key-set';
import type { Plot } from './plot';
import type { Timeline } from './state';
import type { Span } from './timing';

/** Between the outermost keys and their grips, in pixels. */
const GAP = 11;

type End = keyof Span;

/** Takes one end of the span to `to`, and leaves the other. */
function stretchOf(span: Span, end: End, to: number, least = -Infinity): Stretch {
  const fixed = span[end === 'from' ? 'to' : 'from'];
  const scale = Math.max(least, (to - fixed) / (span[end] - fixed));
  return { scale, offset: fixed - scale * fixed };
}

/** Grips around the chosen keys, which scale their times, and in the curve editor their values. */
export function Stretchers({ timeline, plot, keys }: { timeline: Timeline; plot: Plot; keys: KeySet }) {
  const { times, values } = plot;
  const extent = extentOf(plot.lanes, keys);
  if (!extent || extent.times.to - extent.times.from < 1e-3) return null;
  const [left, right] = [times.pixel(extent.times.from) - GAP, times.pixel(extent.times.to) + GAP];
  const [top, bottom] = values
    ? [values.pixel(extent.values.to) - GAP, values.pixel(extent.values.from) + GAP]
    : [0, plot.height];
  const scaleTimes = (end: End) => (press: PointerEvent) => {
    const chosen = chosenOf(timeline);
    dragKeys(timeline, press, ({ dx, event }) => {
      const to = extent.times[end] + dx * times.perPixel;
      return moved(
        chosen,
        { time: stretchOf(extent.times, end, event.ctrlKey || event.metaKey ? to : timeline.onFrame(to), 0.01) },
        'Scale Keys',
      );
    });
  };
  const scaleValues = (end: End) => (press: PointerEvent) => {
    const chosen = chosenOf(timeline);
    dragKeys(timeline, press, ({ dy }) =>
      moved(
        chosen,
        { value: stretchOf(extent.values, end, extent.values[end] + dy * (values?.perPixel ?? 0)) },
        'Scale Keys',
      ),
    );
  };
  const upright = { y1: top, y2: bottom, cursor: 'ew-resize' };
  const level = { x1: left, x2: right, cursor: 'ns-resize' };
  return (
    <g className="timeline-stretchers">
      <title>Drag to scale the keys</title>
      <rect x={left} y={top} width={right - left} height={bottom - top} />
      <line {...upright} x1={left} x2={left} data-end="start" onPointerDown={scaleTimes('from')} />
      <line {...upright} x1={right} x2={right} data-end="end" onPointerDown={scaleTimes('to')} />
      {values && extent.values.to > extent.values.from && (
        <>
          <line {...level} y1={top} y2={top} onPointerDown={scaleValues('to')} />
          <line {...level} y1={bottom} y2={bottom} onPointerDown={scaleValues('from')} />
        </>
      )}
    </g>
  );
}
