import type { ReactNode } from 'react';
import './overlay.css';
import './panel.css';

/** The frame of a panel: a bar of tools, and a body that takes the rest. */
export function Panel({ label, tools, children }: { label: string; tools?: ReactNode; children: ReactNode }) {
  return (
    <section className="ui-panel" aria-label={label}>
      {tools && <div className="ui-tools">{tools}</div>}
      {children}
    </section>
  );
}
