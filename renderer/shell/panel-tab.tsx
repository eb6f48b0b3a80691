import type { IDockviewPanelHeaderProps } from 'dockview-react';
import { CloseMark } from './close-mark';

export function PanelTab({ api }: IDockviewPanelHeaderProps) {
  return (
    <div className="dv-default-tab">
      {api.title}
      <CloseMark name={api.title ?? ''} onClose={() => api.close()} />
    </div>
  );
}
