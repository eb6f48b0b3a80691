import type { FSWatcher } from 'chokidar';

/** An exporter writes a file in many steps, and often several files. */
const QUIET_MS = 200;

/** Reports files that change, appear or go, once they have been left alone for a moment. */
export class FileWatch {
  private watcher?: Promise<FSWatcher>;
  private watched = new Set<string>();
  private readonly changed = new Set<string>();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly onChange: (paths: string[]) => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** From now on these, and no others. */
  async watch(paths: ReadonlySet<string>): Promise<void> {
    const added = [...paths].filter((path) => !this.watched.has(path));
    const dropped = [...this.watched].filter((path) => !paths.has(path));
    this.watched = new Set(paths);
    if (added.length || dropped.length) (await (this.watcher ??= this.start())).unwatch(dropped).add(added);
  }

  private async start(): Promise<FSWatcher> {
    const { FSWatcher } = await import('chokidar');
    const watcher = new FSWatcher({ ignoreInitial: true, persistent: false, depth: 0 });
    return watcher.on('error', this.onError).on('all', (_, path) => {
      if (!this.watched.has(path)) return;
      this.changed.add(path);
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.report(), QUIET_MS);
    });
  }

  private report(): void {
    const paths = [...this.changed];
    this.changed.clear();
    this.onChange(paths);
  }
}
