import { useEffect, useState } from 'react';
import { useStore } from 'zustand';
import type { Playhead } from '../store/playhead';

/** How often a number in a field is worth reading again, in milliseconds. */
export const GLANCE = 150;

/** The playhead's time. While it plays, this renders again every `interval` milliseconds; never without one. */
export function useTime(playhead: Playhead, interval: number | undefined): number {
  const playback = useStore(playhead.store);
  const [seen, setSeen] = useState({ playback, time: playback.time });
  useEffect(() => {
    if (!playback.playing || interval === undefined) return;
    const timer = setInterval(() => setSeen({ playback, time: playhead.time }), interval);
    return () => clearInterval(timer);
  }, [playhead, playback, interval]);
  return seen.playback === playback ? seen.time : playback.time;
}
