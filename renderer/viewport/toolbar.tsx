import {
  Axis3d,
  Bone,
  Box,
  Columns2,
  Focus,
  Grid2x2,
  Grid3x3,
  Lightbulb,
  Magnet,
  Maximize,
  MousePointer2,
  Move,
  RotateCw,
  Ruler,
  Scaling,
  Square,
  type LucideIcon,
} from 'lucide-react';
import { useStore } from 'zustand';
import { commandOf } from '../../shared/commands';
import { IconButton } from '../ui/button';
import { Select } from '../ui/select';
import { viewportCommands } from './commands';
import { LevelChooser } from './level-chooser';
import type { ViewMode } from './shading/recipe';
import type { View } from './view';

const MODES = (['lit', 'unlit', 'wireframe', 'normals', 'uv', 'edges', 'sides'] satisfies ViewMode[]).map((id) => ({
  id,
  label: commandOf(`mode-${id}`)?.label ?? id,
}));

export function Toolbar({ view }: { view: View }) {
  const { tool, local, snap, mode, lights, grid, bounds, markers, orthographic } = useStore(view.settings);
  const count = useStore(view.views.store, ({ shown }) => shown.length);
  const button = (id: string, icon: LucideIcon, isSelected?: boolean) => (
    <IconButton
      icon={icon}
      label={commandOf(id)?.label ?? id}
      shortcut={commandOf(id)?.shortcut?.replace('num', 'Num ')}
      isSelected={isSelected}
      onPress={() => viewportCommands[id](view.session)}
    />
  );
  return (
    <div className="viewport-toolbar" role="toolbar" aria-label="Viewport">
      {button('tool-select', MousePointer2, tool === 'select')}
      {button('tool-translate', Move, tool === 'translate')}
      {button('tool-rotate', RotateCw, tool === 'rotate')}
      {button('tool-scale', Scaling, tool === 'scale')}
      <hr />
      {button('toggle-local', Axis3d, local)}
      {button('toggle-snap', Magnet, snap)}
      <hr />
      {button('frame-selection', Focus)}
      {button('frame-all', Maximize)}
      {button('toggle-orthographic', Box, orthographic)}
      <hr />
      {button('views-1', Square, count === 1)}
      {button('views-2', Columns2, count === 2)}
      {button('views-4', Grid2x2, count === 4)}
      <span className="viewport-spacer" />
      <LevelChooser session={view.session} />
      <CameraChooser view={view} />
      <Select label="View mode" value={mode} options={MODES} onChange={(id) => view.settings.setState({ mode: id })} />
      {button('toggle-file-lights', Lightbulb, lights === 'file')}
      {button('toggle-markers', Bone, markers)}
      {button('toggle-bounds', Ruler, bounds)}
      {button('toggle-grid', Grid3x3, grid)}
    </div>
  );
}

const FREE = 'free';

function CameraChooser({ view }: { view: View }) {
  const through = useStore(view.settings, (settings) => settings.through);
  const cameras = useStore(view.status, (status) => status.cameras);
  if (!cameras.length) return null;
  return (
    <Select
      label="Camera"
      value={cameras.find(({ path }) => path === through)?.path ?? FREE}
      options={[{ id: FREE, label: 'Free view' }, ...cameras.map(({ path, name }) => ({ id: path, label: name }))]}
      onChange={(id) => view.settings.setState({ through: id === FREE ? undefined : id })}
    />
  );
}
