import type { Path } from '../../shared/scene/scene';
import type { Style } from './shading/recipe';

export type Tool = 'select' | 'translate' | 'rotate' | 'scale';

/** What the user has chosen for one tab's viewport. */
export interface Settings extends Style {
  grid: boolean;
  markers: boolean;
  orthographic: boolean;
  /** The placement of the file's camera that the view looks through. */
  through?: Path;
  tool: Tool;
  local: boolean;
  snap: boolean;
}

export const DEFAULT_SETTINGS: Settings = {
  mode: 'lit',
  lights: 'studio',
  grid: true,
  markers: true,
  orthographic: false,
  tool: 'select',
  local: false,
  snap: false,
};
