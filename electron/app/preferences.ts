import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as v from 'valibot';
import { messageOf } from '../../shared/errors';
import { LAYOUTS } from '../../shared/layouts';
import { arrangement, viewPreferences, type Settings } from '../../shared/preferences';

const VERSION = 1;
const RECENT_FILES = 12;
/** What one of Chromium's zoom levels multiplies the size by. */
const ZOOM_BASE = 1.2;

/** A file from before there were several layouts has one `layout`, which becomes the first. */
const storedView = v.pipe(
  v.object({ ...viewPreferences.entries, layout: v.optional(arrangement) }),
  v.transform(({ layout, ...view }) =>
    layout ? { ...view, layouts: { ...view.layouts, arrangements: { [LAYOUTS[0].id]: layout } } } : view,
  ),
);

const integer = v.pipe(v.number(), v.integer());
const schema = v.object({
  version: v.literal(VERSION),
  recent: v.optional(v.array(v.string()), []),
  searchPaths: v.optional(v.array(v.string()), []),
  /** A program. The page cannot set it. */
  imageEditor: v.optional(v.string()),
  /** By owning tool. Nor can the page set these. */
  toolPrograms: v.optional(v.record(v.string(), v.string()), {}),
  view: v.optional(storedView, {}),
  bounds: v.optional(v.object({ x: integer, y: integer, width: integer, height: integer })),
  maximized: v.optional(v.boolean(), false),
  zoom: v.optional(v.number(), 0),
});

type Values = v.InferOutput<typeof schema>;

/** The preferences file. Trouble with it is reported, and never stops the app. */
export class Preferences {
  values: Values = v.parse(schema, { version: VERSION });
  private writable = true;

  constructor(
    private readonly file: string,
    private readonly report: (message: string) => void,
  ) {
    try {
      if (existsSync(file)) this.values = v.parse(schema, JSON.parse(readFileSync(file, 'utf8')));
    } catch {
      this.onDisk(() => {
        const aside = existsSync(`${file}.unreadable`) ? `${file}.${Date.now()}.unreadable` : `${file}.unreadable`;
        renameSync(file, aside);
        report(`The preferences could not be read, so the defaults apply. The file is kept as ${aside}.`);
      });
    }
  }

  get settings(): Settings {
    const { zoom, searchPaths, imageEditor, toolPrograms } = this.values;
    return { scale: Math.round(100 * ZOOM_BASE ** zoom), searchPaths, imageEditor, toolPrograms };
  }

  setScale(percent: number): void {
    this.set({ zoom: Math.log(percent / 100) / Math.log(ZOOM_BASE) });
  }

  set(changes: Partial<Values>): void {
    this.values = { ...this.values, ...changes };
    this.onDisk(() => {
      mkdirSync(dirname(this.file), { recursive: true });
      writeFileSync(`${this.file}.new`, JSON.stringify(this.values, null, 2), { flush: true });
      renameSync(`${this.file}.new`, this.file);
    });
  }

  addRecent(path: string): void {
    this.set({ recent: [...new Set([path, ...this.values.recent])].slice(0, RECENT_FILES) });
  }

  removeRecent(path: string): void {
    this.set({ recent: this.values.recent.filter((other) => other !== path) });
  }

  private onDisk(change: () => void): void {
    try {
      change();
      this.writable = true;
    } catch (error) {
      if (this.writable) this.report(`The preferences cannot be saved: ${messageOf(error)}`);
      this.writable = false;
    }
  }
}
