import type { Tab } from './tabs';

/** The open files that one window shows. */
export class TabStrip {
  all: Tab[] = [];
  active?: Tab;

  constructor(private readonly events: { added(tab: Tab): void; changed(): void }) {}

  byId(id: number): Tab | undefined {
    return this.all.find((tab) => tab.id === id);
  }

  /** Adds those that it lacks, and makes the last one active. */
  show(...tabs: Tab[]): void {
    for (const tab of tabs) {
      if (this.all.includes(tab)) continue;
      this.all.push(tab);
      this.events.added(tab);
    }
    this.activate(tabs.at(-1));
  }

  activate(tab: Tab | undefined): void {
    this.active = tab ?? this.active;
    this.events.changed();
  }

  cycle(step: 1 | -1): void {
    if (this.active) this.activate(this.all.at((this.all.indexOf(this.active) + step) % this.all.length));
  }

  replace(tab: Tab, successor: Tab): void {
    this.all = this.all.map((other) => (other === tab ? successor : other));
    this.events.added(successor);
    this.activate(this.active === tab ? successor : undefined);
  }

  remove(tab: Tab): void {
    const index = this.all.indexOf(tab);
    this.all = this.all.filter((other) => other !== tab);
    if (this.active === tab) this.active = this.all[index] ?? this.all.at(-1);
    this.events.changed();
  }
}
