import { Diamond } from 'lucide-react';
import { useMemo } from 'react';
import { useStore } from 'zustand';
import { driverOf } from '../../shared/animation/in-document';
import { keyAt } from '../../shared/animation/keys';
import type { Key } from '../../shared/xml/key';
import type { Session } from '../store/session';
import { IconButton } from '../ui/button';
import './key-button.css';
import { commit, deleted } from './key-edits';
import { timelineOf } from './state';
import { GLANCE, useTime } from './use-time';

/** The element's tracks, and its numbers as they are at the playhead. */
export function useAnimated(session: Session, element: Key, resting: number[]) {
  const { programme, atRest } = useStore(session.animator.store);
  const tracks = useMemo(
    () => programme.tracks.filter(({ target }) => target.element === element),
    [programme, element],
  );
  const driver = useMemo(() => driverOf(tracks), [tracks]);
  const time = useTime(session.playhead, tracks.length ? GLANCE : undefined);
  const values = [...resting];
  if (!atRest) driver.write(time, values);
  return { tracks, time, values: values.slice(0, resting.length) };
}

interface KeyButtonProps {
  session: Session;
  element: Key;
  label: string;
  /** One of the element's numbers, if not all. */
  only?: number;
  /** The setting of a material that the number is, while the file does not have it. */
  unwritten?: { material: Key; setting: string };
}

/** Sets a key at the playhead, or removes the one that is there. */
export function KeyButton({ session, element, label, only, unwritten }: KeyButtonProps) {
  const { tracks: all, time } = useAnimated(session, element, []);
  const tracks = all.filter(
    ({ target: { first }, channel }) => only === undefined || (only >= first && only < first + channel.curve.width),
  );
  const keyed = tracks.flatMap((track) => {
    const key = keyAt(track.channel.curve, time);
    return key === undefined ? [] : { track, keys: new Map([[key, []]]) };
  });
  const hasKey = keyed.length > 0 && keyed.length === tracks.length;
  const toggle = () =>
    hasKey
      ? commit(timelineOf(session), deleted(keyed))
      : session.edit({
          ...(unwritten ? { ...unwritten, kind: 'keySetting' } : { kind: 'keyNumbers', element, only }),
          ...session.animator.keying('all'),
        });
  return (
    <span className="key-button" data-state={hasKey ? 'keyed' : tracks.length ? 'animated' : 'still'}>
      <IconButton icon={Diamond} label={hasKey ? `Remove the key of ${label}` : `Key ${label}`} onPress={toggle} />
    </span>
  );
}
