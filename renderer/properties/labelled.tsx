import type { ReactNode } from 'react';

/** One line of a section. A wide one puts its label above when the panel is narrow. */
export function Labelled({ label, isWide, children }: { label: string; isWide?: boolean; children: ReactNode }) {
  return (
    <div className="properties-line" data-wide={isWide || undefined} role="group" aria-label={label}>
      <span className="properties-label ui-clip" title={label}>
        {label}
      </span>
      {children}
    </div>
  );
}
