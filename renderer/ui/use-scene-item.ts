import { useCallback, useSyncExternalStore } from 'react';
import type { SceneItem } from '../../shared/scene/types';
import type { Key } from '../../shared/xml/key';
import type { Session } from '../store/session';

/** The item as the scene has it now, previews included. */
export function useSceneItem<Kind extends SceneItem['kind']>(session: Session, kind: Kind, key: Key | undefined) {
  const subscribe = useCallback((notify: () => void) => session.onSceneChange(notify), [session]);
  return useSyncExternalStore(subscribe, () => session.scene.get(kind, key));
}
