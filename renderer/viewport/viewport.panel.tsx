import { useEffect, useRef, useState, type FocusEvent, type KeyboardEvent } from 'react';
import { useStore } from 'zustand';
import { formatLengths } from '../../shared/lengths';
import { usePreferences } from '../store/preferences';
import type { Session } from '../store/session';
import { Button } from '../ui/button';
import { moveFor } from './camera/keys';
import { Legend } from './legend';
import { Toolbar } from './toolbar';
import { listenForMaterials } from './tools/material-drop';
import { listenForTextures } from './tools/texture-drop';
import { listenToPointer } from './tools/pointer';
import { viewsOf, type View } from './view';
import { ViewCube } from './view-cube';
import './viewport.css';
import { WeightsLegend } from './weights-legend';

export default function Viewport({ session }: { session: Session }) {
  const views = viewsOf(session);
  const { shown, active, paused } = useStore(views.store);
  return (
    <div className="viewport">
      <Toolbar view={active} />
      <div className="viewport-views" data-count={shown.length} data-paused={paused || undefined}>
        {shown.map((view) => (
          <Pane key={view.id} view={view} isActive={view === active} isAlone={shown.length === 1} />
        ))}
        {paused && (
          <div className="viewport-paused" role="status">
            Drawing is paused
            <Button onPress={() => views.refresh()}>Refresh</Button>
            <Button onPress={() => views.store.setState({ paused: false })}>Resume</Button>
          </div>
        )}
      </div>
    </div>
  );
}

function Pane({ view, isActive, isAlone }: { view: View; isActive: boolean; isAlone: boolean }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const isComplete = useStore(view.status, (status) => status.isComplete);
  useEffect(() => {
    const mounted = new AbortController();
    view.attach(canvas.current!, mounted.signal);
    listenToPointer(canvas.current!, view, mounted.signal);
    listenForMaterials(canvas.current!, view, mounted.signal);
    listenForTextures(canvas.current!, view, mounted.signal);
    return () => mounted.abort();
  }, [view]);
  const activate = () => view.views.activate(view);
  /** Only if a key brought the focus here. The browser would ring it at the first shortcut after a click, too. */
  const [isRinged, setRinged] = useState(false);
  function onFocus({ target }: FocusEvent) {
    activate();
    setRinged(target.matches(':focus-visible'));
  }
  function steer(event: KeyboardEvent) {
    const move = moveFor(event.nativeEvent);
    if (!move) return;
    event.preventDefault();
    view.rig.move(move);
  }
  return (
    <div
      className="viewport-stage"
      aria-current={isActive && !isAlone}
      onPointerDownCapture={activate}
      onPointerUp={() => setRinged(false)}
      onWheelCapture={activate}
    >
      <canvas
        ref={canvas}
        tabIndex={0}
        role="img"
        aria-label="Scene"
        aria-description="The arrows orbit, or with Shift pan. Plus and minus zoom."
        aria-busy={!isComplete}
        onFocus={onFocus}
        onBlur={() => setRinged(false)}
        data-ringed={isRinged || undefined}
        onKeyDown={steer}
      />
      <ViewCube view={view} />
      {isActive && <Legend session={view.session} />}
      {isActive && <WeightsLegend view={view} />}
      <Captions view={view} isNamed={!isAlone} isActive={isActive} />
    </div>
  );
}

function Captions({ view, isNamed, isActive }: { view: View; isNamed: boolean; isActive: boolean }) {
  const { name, triangles, gridStep, emptiness, note, refusal } = useStore(view.status);
  const hasGrid = useStore(view.settings, ({ grid, through }) => grid && !through);
  const hasBounds = useStore(view.settings, ({ bounds }) => bounds);
  const { size, isOfSelection } = useStore(view.bounds.measured);
  const unit = usePreferences((preferences) => preferences.unit);
  const message = refusal ?? note;
  return (
    <>
      <div className="viewport-facts">
        {isNamed && <strong>{name}</strong>}
        {isActive && <span>{`${triangles.toLocaleString('en')} ${triangles === 1 ? 'triangle' : 'triangles'}`}</span>}
        {hasGrid && <span>Grid {formatLengths([gridStep], unit)}</span>}
        {hasBounds && size && (
          <strong>{`${isOfSelection ? 'Selection' : 'Scene'} ${formatLengths(size, unit ?? 'm')}`}</strong>
        )}
      </div>
      <div className="viewport-messages" role="status">
        {emptiness && (
          <p>
            <strong>{emptiness.title}.</strong> {emptiness.detail}
          </p>
        )}
        {message && <p>{message}</p>}
      </div>
    </>
  );
}
