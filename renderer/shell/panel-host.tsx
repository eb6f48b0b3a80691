import { createContext, memo, use, type ComponentType } from 'react';
import type { PanelKind } from '../../shared/panels';
import { useApp } from '../store/app';
import type { Session } from '../store/session';
import { Boundary } from './boundary';

const COMPONENTS = import.meta.glob<ComponentType<{ session: Session }>>('../*/*.panel.tsx', {
  eager: true,
  import: 'default',
});

/** The tabs whose panels are mounted. */
export const MountedTabs = createContext<{ session: Session; isActive: boolean }[]>([]);

/** One copy of the panel for each mounted tab, so that a switch keeps its camera, scroll and GPU buffers. */
export function PanelHost({ kind }: { kind: PanelKind }) {
  // A view has one canvas, and a presentation takes it.
  const isPresented = useApp(({ presenting }) => presenting && kind.id === 'viewport');
  const mounted = use(MountedTabs);
  const copies = kind.isShared ? mounted.slice(0, 1).map(({ session }) => ({ session, isActive: true })) : mounted;
  return copies.map(({ session, isActive }) => (
    <div key={kind.isShared ? 0 : session.id} className="panel-host" data-panel={kind.id} inert={!isActive}>
      {!(isPresented && isActive) && <GuardedPanel kind={kind} session={session} />}
    </div>
  ));
}

const GuardedPanel = memo(function GuardedPanel({ kind, session }: { kind: PanelKind; session: Session }) {
  const Content = COMPONENTS[`../${kind.id}/${kind.id}.panel.tsx`];
  return (
    <Boundary title={kind.title}>
      <Content session={session} />
    </Boundary>
  );
});
