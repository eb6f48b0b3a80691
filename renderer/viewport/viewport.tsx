import { useEffect, useRef } from 'react';
import { useStore } from 'zustand';
import type { Session } from '../store/session';
import { Legend } from './legend';
import { formatLength } from './status';
import { Toolbar } from './toolbar';
import { listenForMaterials } from './tools/material-drop';
import { listenToPointer } from './tools/pointer';
import { viewOf, type View } from './view';
import { ViewCube } from './view-cube';
import './viewport.css';

export function Viewport({ session }: { session: Session }) {
  const view = viewOf(session);
  const canvas = useRef<HTMLCanvasElement>(null);
  const isComplete = useStore(view.status, (status) => status.isComplete);
  useEffect(() => {
    const mounted = new AbortController();
    view.attach(canvas.current!, mounted.signal);
    listenToPointer(canvas.current!, view, mounted.signal);
    listenForMaterials(canvas.current!, view, mounted.signal);
    return () => mounted.abort();
  }, [view]);
  return (
    <div className="viewport">
      <Toolbar view={view} />
      <div className="viewport-stage">
        <canvas ref={canvas} tabIndex={-1} role="img" aria-label="Scene" aria-busy={!isComplete} />
        <ViewCube view={view} />
        <Legend session={session} />
        <Captions view={view} />
      </div>
    </div>
  );
}

function Captions({ view }: { view: View }) {
  const { triangles, gridStep, emptiness, note, refusal } = useStore(view.status);
  const hasGrid = useStore(view.settings, ({ grid, through }) => grid && !through);
  const message = refusal ?? note;
  return (
    <>
      <div className="viewport-facts">
        <span>{`${triangles.toLocaleString('en')} ${triangles === 1 ? 'triangle' : 'triangles'}`}</span>
        {hasGrid && <span>Grid {formatLength(gridStep)}</span>}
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
