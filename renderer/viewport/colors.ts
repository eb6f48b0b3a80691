import { Color, LinearSRGBColorSpace } from 'three';

export const sceneColor = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--scene-${name}`);

/** For our own shaders, which write sRGB values as they are. */
export const shaderColor = (name: string): Color => new Color().setStyle(sceneColor(name), LinearSRGBColorSpace);

export const AXIS_COLORS = ['axis-x', 'axis-y', 'axis-z'] as const;
