import { useMemo } from 'react';
import { createStore, useStore } from 'zustand';
import type { Material } from '../../shared/scene/types';
import type { Key } from '../../shared/xml/key';
import type { Session } from '../store/session';
import { perSession } from '../ui/per-session';
import { matcher } from '../ui/search';
import { useUnhurried } from '../ui/use-unhurried';

export type Listed = Pick<Material, 'key' | 'name'>;

const { compare } = new Intl.Collator('en', { numeric: true });

/** The materials by name. It follows updates, as `scene.all` would pass over every node for each of them. */
export const materialListOf = perSession((session) => {
  const names = new Map<Key, string>(session.scene.all('material').map(({ key, name }) => [key, name]));
  const sorted = (): Listed[] =>
    [...names].map(([key, name]) => ({ key, name })).sort((a, b) => compare(a.name, b.name));
  const store = createStore(sorted);
  session.onSceneChange(({ assets, dropped }) => {
    const arrived = assets.filter(({ kind, key, name }) => kind === 'material' && names.get(key) !== name);
    const gone = dropped.filter((key) => names.has(key));
    for (const key of gone) names.delete(key);
    for (const { key, name } of arrived) names.set(key, name);
    if (arrived.length || gone.length) store.setState(sorted(), true);
  });
  return store;
});

export function useMaterials(session: Session, query: string): Listed[] {
  const all = useUnhurried(session, useStore(materialListOf(session)));
  return useMemo(() => {
    const matches = matcher(query);
    return all.filter(({ name }) => matches(name));
  }, [all, query]);
}
