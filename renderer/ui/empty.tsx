import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import './empty.css';

/** Fills a panel that has nothing to show. The children say what to do. */
export function Empty({ icon: Icon, title, children }: { icon?: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className="ui-empty">
      {Icon && <Icon size={22} strokeWidth={1.5} />}
      <strong>{title}</strong>
      {children && <div>{children}</div>}
    </div>
  );
}
