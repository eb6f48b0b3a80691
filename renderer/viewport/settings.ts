import type { Path } from '../../shared/scene/scene';
import type { Style } from './shading/recipe';

export type Tool = 'select' | 'translate' | 'rotate' | 'scale';

/** What the user has chosen for one view. */
export interface Settings extends Style {
  grid: boolean;
  bounds: boolean;
  markers: boolean;
  orthographic: boolean;
  /** The placement of the file's camera that the view looks through. */
  through?: Path;
  tool: Tool;
  local: boolean;
  snap: boolean;
}

/** The settings that all views of a tab share. */
export const toolsOf = ({ tool, local, snap }: Settings): Partial<Settings> => ({ tool, local, snap });

export const DEFAULT_SETTINGS: Settings = {
  mode: 'lit',
  lights: 'studio',
  grid: true,
  bounds: false,
  markers: true,
  orthographic: false,
  tool: 'select',
  local: false,
  snap: false,
};
