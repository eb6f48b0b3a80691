import { toDigits } from '../../shared/numbers';

/** A drag is any number of previews, then one commit or one cancel. */
export interface Gesture<Value> {
  onPreview: (value: Value) => void;
  onCommit: (value: Value) => void;
  onCancel: () => void;
}

/** The gesture that changes one number of a list, and passes the others on exactly as they are. */
export function gestureAt(whole: Gesture<number[]>, values: number[], index: number): Gesture<number> {
  return {
    onPreview: (value) => whole.onPreview(values.with(index, value)),
    onCommit: (value) => whole.onCommit(values.with(index, value)),
    onCancel: whole.onCancel,
  };
}

/** For a number that is shown `scale` times as large as it is stored. */
export function scaled(gesture: Gesture<number>, scale: number): Gesture<number> {
  const stored = (shown: number) => (scale === 1 ? shown : toDigits(shown / scale, 8));
  return {
    onPreview: (shown) => gesture.onPreview(stored(shown)),
    onCommit: (shown) => gesture.onCommit(stored(shown)),
    onCancel: gesture.onCancel,
  };
}
