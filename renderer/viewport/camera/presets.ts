import type { NavigationPreset } from '../../store/preferences';

export type Motion = 'orbit' | 'pan' | 'zoom';

type Modifiers = Pick<MouseEvent, 'altKey' | 'shiftKey' | 'ctrlKey' | 'metaKey'>;

const BUTTONS = ['left', 'middle', 'right'];

/** Blender's entries with Alt are its emulation of a middle button; a trackpad has none either. */
const WITH_ALT = { 'alt+left': 'orbit', 'alt+shift+left': 'pan', 'alt+ctrl+left': 'zoom' } as const;

const DRAGS: Record<NavigationPreset, Partial<Record<string, Motion>>> = {
  viewer: { left: 'orbit', middle: 'pan', right: 'pan', 'shift+left': 'pan' },
  maya: { 'alt+left': 'orbit', 'alt+middle': 'pan', 'alt+right': 'zoom' },
  blender: { middle: 'orbit', 'shift+middle': 'pan', 'ctrl+middle': 'zoom', ...WITH_ALT },
  trackpad: WITH_ALT,
};

export function dragMotion(preset: NavigationPreset, event: Modifiers & { button: number }): Motion | undefined {
  const held = [event.altKey && 'alt', (event.ctrlKey || event.metaKey) && 'ctrl', event.shiftKey && 'shift'];
  return DRAGS[preset][[...held.filter(Boolean), BUTTONS[event.button]].join('+')];
}

/** A pinch arrives as a wheel with Ctrl. */
export function wheelMotion(preset: NavigationPreset, { ctrlKey, shiftKey }: Modifiers): Motion {
  if (preset !== 'trackpad' || ctrlKey) return 'zoom';
  return shiftKey ? 'pan' : 'orbit';
}
