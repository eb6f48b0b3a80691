import type { KeyboardEvent, PointerEvent } from 'react';
import { useStore } from 'zustand';
import { startDrag } from './drag';
import type { Plot } from './plot';
import type { Timeline } from './state';
import { useTime } from './use-time';

const SMOOTH = 30;

/** Scrubs, and shows the range that plays. A clip is trimmed by its ends. */
export function Ruler({ timeline, plot: { times, width } }: { timeline: Timeline; plot: Plot }) {
  const { session, rate } = timeline;
  const { clip, programme } = useStore(session.animator.store);
  const time = useTime(session.playhead, SMOOTH);
  const timeAt = (x: number, isFree: boolean) => (isFree ? times.value(x) : timeline.onFrame(times.value(x)));

  function scrub(press: PointerEvent) {
    const x = press.clientX - press.currentTarget.getBoundingClientRect().x;
    timeline.seek(timeAt(x, press.ctrlKey || press.metaKey));
    startDrag(press, {
      move: ({ dx, event }) => timeline.seek(timeAt(x + dx, event.ctrlKey || event.metaKey)),
      cancel: () => timeline.seek(time),
    });
  }

  const trim = (end: 'start' | 'end') => (press: PointerEvent) => {
    if (!clip) return;
    let to = programme[end];
    timeline.store.setState({ times: times.span });
    startDrag(press, {
      move: ({ dx, event }) =>
        session.preview({
          ...clip,
          [end]: (to = timeAt(times.pixel(programme[end]) + dx, event.ctrlKey || event.metaKey)),
        }),
      end: (hasMoved) =>
        hasMoved ? void session.edit({ kind: 'changeClip', clip: clip.key, [end]: to }) : timeline.seek(to),
      cancel: () => session.endPreview(),
    });
  };

  function onKey(event: KeyboardEvent) {
    const frames = { ArrowLeft: -1, ArrowRight: 1, PageDown: -10, PageUp: 10 }[event.key];
    if (!frames) return;
    event.preventDefault();
    timeline.stepFrames(frames);
  }

  const [start, end, now] = [programme.start, programme.end, time].map((each) => Math.round(times.pixel(each)));
  return (
    <>
      <div
        className="timeline-ruler"
        role="slider"
        aria-label="Playhead"
        tabIndex={0}
        aria-valuemin={programme.start}
        aria-valuemax={programme.end}
        aria-valuenow={time}
        onPointerDown={scrub}
        onKeyDown={onKey}
      >
        <svg>
          <rect className="timeline-range" x={start} width={Math.max(0, end - start)} height="100%" />
          {times.ticks(56, rate, rate > 1 ? 1 : 0).map(({ value, label }) => (
            <g key={label} transform={`translate(${Math.round(times.pixel(value)) + 0.5})`}>
              <line y1={15} y2={22} />
              <text y={12} textAnchor="middle">
                {label}
              </text>
            </g>
          ))}
          {clip && !clip.reference && (
            <g className="timeline-trim">
              <title>Drag to trim the clip</title>
              <path data-end="start" d={`M${start} 1h-6v20h6z`} onPointerDown={trim('start')} />
              <path data-end="end" d={`M${end} 1h6v20h-6z`} onPointerDown={trim('end')} />
            </g>
          )}
        </svg>
      </div>
      {now >= 0 && now <= width && <div className="timeline-playhead" style={{ translate: `${now}px` }} />}
    </>
  );
}
