import type { ReactNode, Ref } from 'react';
import './overlay.css';
import './panel.css';

interface PanelProps {
  label: string;
  tools?: ReactNode;
  ref?: Ref<HTMLElement>;
  children: ReactNode;
}

/** The frame of a panel: a bar of tools, and a body that takes the rest. */
export function Panel({ label, tools, ref, children }: PanelProps) {
  return (
    <section ref={ref} className="ui-panel" role="group" aria-label={label}>
      {tools && <div className="ui-tools">{tools}</div>}
      {children}
    </section>
  );
}
