import { expect, onTestFinished, test, vi } from 'vitest';
import { FrameClock } from '../../../../renderer/viewport/frame-clock.ts';

test('a minute of arriving meshes is drawn a few times, and idleness never', () => {
  vi.useFakeTimers();
  vi.stubGlobal('requestAnimationFrame', (run) => setTimeout(run, 16));
  vi.stubGlobal('cancelAnimationFrame', clearTimeout);
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  const draw = vi.fn();
  const clock = new FrameClock(draw);
  for (let mesh = 0; mesh < 600; mesh++) {
    clock.eventually();
    vi.advanceTimersByTime(100);
  }
  expect(draw).toHaveBeenCalledTimes(4);
  clock.soon();
  clock.soon();
  vi.runAllTimers();
  expect(draw).toHaveBeenCalledTimes(5);
});
