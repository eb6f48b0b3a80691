import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Severity } from '../../shared/diagnostic';
import './badge.css';

interface BadgeProps {
  icon?: LucideIcon;
  tone?: Severity | 'accent';
  /** Says in full what the badge means. It names a badge that has only an icon. */
  title?: string;
  children?: ReactNode;
}

export function Badge({ icon: Icon, tone, title, children }: BadgeProps) {
  const naming = children === undefined && { role: 'img', 'aria-label': title };
  return (
    <span className="ui-badge" data-tone={tone} title={title} {...naming}>
      {Icon && <Icon size={11} />}
      {children !== undefined && <span>{children}</span>}
    </span>
  );
}
