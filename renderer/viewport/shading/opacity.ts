import type { Color, Material } from '../../../shared/scene/types';

const LUMINANCE = [0.212671, 0.71516, 0.072169];

/** Opacity is `offset + weights · transparent`, for the colour or texel of the `transparent` channel. */
export interface OpacityRule {
  offset: number;
  weights: Color;
}

export function opacityRule(transparency: Material['transparency']): OpacityRule {
  if (!transparency) return { offset: 1, weights: [0, 0, 0, 0] };
  const { mode, amount } = transparency;
  const isInverted = mode.endsWith('ZERO');
  const weights = mode.startsWith('RGB') ? [...LUMINANCE, 0] : [0, 0, 0, 1];
  return { offset: Number(isInverted), weights: weights.map((it) => it * (isInverted ? -amount : amount)) as Color };
}

export const opacityOf = ({ offset, weights }: OpacityRule, color: Color): number =>
  weights.reduce((sum, weight, at) => sum + weight * color[at], offset);
