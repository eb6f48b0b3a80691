import { useState, type KeyboardEvent, type MouseEvent, type PointerEvent, type WheelEvent } from 'react';
import { SAME_KEY } from '../../shared/animation/keys';
import { dragKeys, startDrag } from './drag';
import { Graph } from './graph';
import { added, chosenIn, chosenOf, commit, deleted, moved } from './key-edits';
import { extentOf, holds, keysWithin, NO_KEYS, union, without } from './key-set';
import { keysAt, keysInBox, lanesAt, type Plot, type Spot } from './plot';
import { Sheet } from './sheet';
import { useTimeline, type Timeline } from './state';
import { Stretchers } from './stretchers';
import { padded } from './timing';

const WHEEL_ZOOM = 0.0015;

function spotOf({ currentTarget, clientX, clientY }: MouseEvent): Spot {
  const { x, y } = currentTarget.getBoundingClientRect();
  return { x: clientX - x, y: clientY - y };
}

interface KeyAreaProps {
  timeline: Timeline;
  plot: Plot;
  onScroll(pixels: number): void;
}

/** Choosing, moving, adding and deleting keys, which is the same in the dope sheet and in the curve editor. */
export function KeyArea({ timeline, plot, onScroll }: KeyAreaProps) {
  const { store } = timeline;
  const { times, values } = plot;
  const keys = useTimeline(timeline, (state) => state.keys);
  const [box, setBox] = useState<[Spot, Spot]>();

  function onPress(press: PointerEvent) {
    if (press.button)
      return startDrag(press, {
        move: ({ dx, dy }) => store.setState({ times: times.panned(dx), values: values?.panned(dy) }),
      });
    const spot = spotOf(press);
    const hit = keysAt(plot, spot);
    const adds = press.shiftKey || press.ctrlKey || press.metaKey;
    if (!hit.size) return chooseByBox(press, spot, adds);
    const wasChosen = holds(keys, hit);
    const taken = wasChosen ? keys : adds ? union([keys, hit]) : hit;
    const chosen = chosenIn(timeline.allTracks, taken);
    const grabbed = extentOf(plot.lanes, hit)?.times.from ?? 0;
    store.setState({ keys: taken });
    dragKeys(
      timeline,
      press,
      ({ dx, dy, event }) => {
        // Shift keeps to one direction, and Ctrl lets a key lie between frames.
        const [isLevel, isUpright] = event.shiftKey ? [Math.abs(dx) > Math.abs(dy), Math.abs(dx) <= Math.abs(dy)] : [];
        const to = grabbed + dx * times.perPixel;
        const offset = (event.ctrlKey || event.metaKey ? to : timeline.onFrame(to)) - grabbed;
        const staysPut = isUpright || Math.abs(offset) < SAME_KEY || Math.abs(dx) < 3;
        return moved(chosen, {
          time: staysPut ? undefined : { scale: 1, offset },
          value: values && !isLevel ? { scale: 1, offset: dy * values.perPixel } : undefined,
        });
      },
      () => wasChosen && store.setState({ keys: adds ? without(keys, hit) : hit }),
    );
  }

  function chooseByBox(press: PointerEvent, from: Spot, adds: boolean) {
    const kept = adds ? keys : NO_KEYS;
    let to = from;
    startDrag(press, {
      move: ({ dx, dy }) => setBox([from, (to = { x: from.x + dx, y: from.y + dy })]),
      end(hasMoved) {
        setBox(undefined);
        store.setState({ keys: hasMoved ? union([kept, keysInBox(plot, from, to)]) : kept });
      },
      cancel: () => setBox(undefined),
    });
  }

  function onWheel(event: WheelEvent) {
    const { x, y } = spotOf(event);
    const factor = Math.exp(event.deltaY * WHEEL_ZOOM);
    if (event.deltaX || event.shiftKey) store.setState({ times: times.panned(-(event.deltaX || event.deltaY)) });
    else if (values && event.altKey) store.setState({ values: values.zoomed(y, factor) });
    else if (values || event.ctrlKey || event.metaKey) store.setState({ times: times.zoomed(x, factor) });
    else onScroll(event.deltaY);
  }

  function onKey(event: KeyboardEvent) {
    const now = timeline.session.playhead.time;
    const nudge = (frames: number, pixels: number) =>
      commit(
        timeline,
        moved(
          chosenOf(timeline),
          frames
            ? { time: { scale: 1, offset: frames / timeline.frameRate } }
            : { value: { scale: 1, offset: pixels * (values?.perPixel ?? 0) } },
        ),
      );
    const extent = extentOf(plot.lanes, keys);
    const actions: Record<string, () => unknown> = {
      Delete: () => commit(timeline, deleted(chosenOf(timeline))),
      Backspace: () => actions.Delete(),
      Insert: () => commit(timeline, added(plot.lanes, now)),
      Enter: () => store.setState({ keys: keysWithin(plot.lanes, { from: now - SAME_KEY, to: now + SAME_KEY }) }),
      Escape: () => store.setState({ keys: NO_KEYS }),
      a: () => store.setState({ keys: keysWithin(plot.lanes, { from: -Infinity, to: Infinity }) }),
      f: () =>
        store.setState({ times: extent && padded(extent.times, 0.15), values: extent && padded(extent.values, 0.2) }),
      Home: () => store.setState({ times: undefined, values: undefined }),
      ArrowLeft: () => nudge(-1, 0),
      ArrowRight: () => nudge(1, 0),
      ArrowUp: () => nudge(0, -4),
      ArrowDown: () => nudge(0, 4),
    };
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  }

  return (
    <svg
      className="timeline-area"
      role="application"
      aria-label={values ? 'Curve editor' : 'Dope sheet'}
      tabIndex={0}
      // The view must not refit itself under a drag.
      onPointerDownCapture={() => store.setState({ times: times.span, values: values?.span })}
      onPointerDown={onPress}
      onDoubleClick={(event) =>
        keysAt(plot, spotOf(event)).size ||
        commit(timeline, added(lanesAt(plot, spotOf(event)), timeline.onFrame(times.value(spotOf(event).x))))
      }
      onContextMenu={(event) => event.preventDefault()}
      onWheel={onWheel}
      onKeyDown={onKey}
    >
      {times.ticks(56, timeline.rate, timeline.rate > 1 ? 1 : 0).map(({ value }) => (
        <line
          key={value}
          className="timeline-grid"
          transform={`translate(${Math.round(times.pixel(value)) + 0.5})`}
          y2={plot.height}
        />
      ))}
      <Stretchers {...{ timeline, plot, keys }} />
      {values ? <Graph {...{ timeline, plot, values, keys }} /> : <Sheet {...{ plot, keys }} />}
      {box && <path className="timeline-box" d={`M${box[0].x} ${box[0].y}H${box[1].x}V${box[1].y}H${box[0].x}z`} />}
    </svg>
  );
}
