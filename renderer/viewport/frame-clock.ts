/** In milliseconds after the first mesh. Most files have arrived by then, and are drawn once. */
const FIRST_GLIMPSE = 2000;

/** Runs `draw` once for any number of requests, and never unasked. */
export class FrameClock {
  private frame = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private patience = FIRST_GLIMPSE;

  constructor(
    private readonly draw: () => void,
    /** False while a glimpse would hold up the arrival itself. */
    private readonly mayGlimpse = () => true,
  ) {}

  soon(): void {
    this.frame ||= requestAnimationFrame(() => this.now());
  }

  now(): void {
    this.stop();
    this.draw();
  }

  /** For a scene that is still arriving. Each wait is twice the last, so all glimpses together cost about one frame. */
  eventually(): void {
    this.timer ??= setTimeout(() => {
      this.patience *= 2;
      if (this.mayGlimpse()) this.soon();
    }, this.patience);
  }

  stop(): void {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.timer);
    [this.frame, this.timer] = [0, undefined];
  }
}
