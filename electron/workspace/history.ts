import { apply, inBulk, type Changes, type Primitive, type Subject } from '../../shared/xml/primitives';

/** Applies the primitives last first, and returns those that would take that back. */
export const unwind = (subject: Subject, primitives: readonly Primitive[], changes?: Changes): Primitive[] =>
  Array.from(inBulk(primitives.toReversed()), (primitive) => apply(subject, primitive, changes));

interface Step {
  label: string;
  /** What leads to the other side of the step, in reverse order. */
  primitives: Primitive[];
  /** For a step that changes something beside the file: goes to its other side. */
  swap?(): void;
}

export class History {
  private readonly done: Step[] = [];
  private undone: Step[] = [];
  private saved: Step | undefined;

  constructor(private readonly subject: Subject) {}

  get isDirty(): boolean {
    return this.latest !== this.saved;
  }

  get labels(): { undo?: string; redo?: string } {
    return { undo: this.done.at(-1)?.label, redo: this.undone.at(-1)?.label };
  }

  markSaved(): void {
    this.saved = this.latest;
  }

  /** No state that undo or redo can reach is the one on disk. */
  markUnsaved(): void {
    this.saved = { label: '', primitives: [] };
  }

  add(label: string, inverses: Primitive[]): void {
    this.done.push({ label, primitives: inverses });
    this.undone = [];
  }

  /** A step that leaves the file as it is. */
  addAside(label: string, swap: () => void): void {
    this.done.push({ label, primitives: [], swap });
    this.undone = [];
  }

  undo(changes: Changes): void {
    this.cross(this.done, this.undone, changes);
  }

  redo(changes: Changes): void {
    this.cross(this.undone, this.done, changes);
  }

  /** The last step that changed the file. */
  private get latest(): Step | undefined {
    return this.done.findLast(({ swap }) => !swap);
  }

  private cross(from: Step[], to: Step[], changes: Changes): void {
    const step = from.pop();
    if (!step) return;
    step.primitives = unwind(this.subject, step.primitives, changes);
    step.swap?.();
    to.push(step);
  }
}
