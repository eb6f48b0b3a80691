import * as v from 'valibot';
import { LAYOUTS } from './layouts';

/** The dock's own description of itself, as JSON. */
export const arrangement = v.pipe(v.string(), v.maxLength(100_000));

/** The preferences that the page sets. */
export const viewPreferences = v.object({
  navigation: v.optional(v.picklist(['viewer', 'maya', 'blender', 'trackpad']), 'viewer'),
  /** The most frames that are drawn in a second. Absent, as many as the display shows. */
  frameCap: v.optional(v.pipe(v.number(), v.minValue(1), v.maxValue(1000))),
  /** Each window has its own. */
  layouts: v.optional(
    v.object({
      active: v.optional(v.string(), LAYOUTS[0].id),
      arrangements: v.optional(v.record(v.string(), arrangement), {}),
    }),
    {},
  ),
});

export type ViewPreferences = v.InferOutput<typeof viewPreferences>;

export const usualView = (): ViewPreferences => v.parse(viewPreferences, {});
