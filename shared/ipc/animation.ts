import type { EditResult } from './workspace';

export interface AnimationChannels {
  /** Plays the animation of a file that the user picks on this file's rig. */
  borrowAnimation(how: { embed: boolean }): EditResult;
}
