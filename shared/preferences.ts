import * as v from 'valibot';
import { LAYOUTS } from './layouts';

/** The dock's own description of itself, as JSON. */
export const arrangement = v.pipe(v.string(), v.maxLength(100_000));

/** The preferences that the page sets. */
export const viewPreferences = v.object({
  theme: v.optional(v.picklist(['dark', 'light', 'system']), 'dark'),
  /** What lengths are shown and typed in. Absent, each file's own unit. */
  unit: v.optional(v.picklist(['m', 'cm', 'mm', 'in', 'ft'])),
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

/** In per cent. */
export const INTERFACE_SCALES = [70, 80, 90, 100, 110, 125, 150, 175, 200];

/** The preferences that the page shows, and only the main process sets. */
export interface Settings {
  /** Of the interface, in per cent. */
  scale: number;
  searchPaths: string[];
  imageEditor?: string;
  toolPrograms: Record<string, string>;
}

/** Without a tool, the program is the image editor. */
const tool = v.optional(v.pipe(v.string(), v.nonEmpty(), v.maxLength(100)));

export const settingChange = v.variant('kind', [
  v.object({ kind: v.literal('scale'), percent: v.pipe(v.number(), v.minValue(50), v.maxValue(250)) }),
  v.object({ kind: v.literal('add-search-path') }),
  v.object({ kind: v.literal('remove-search-path'), folder: v.string() }),
  v.object({ kind: v.literal('choose-program'), tool }),
  v.object({ kind: v.literal('forget-program'), tool }),
]);

export type SettingChange = v.InferOutput<typeof settingChange>;
