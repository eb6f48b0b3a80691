import type { Finding, Severity } from '../diagnostic';
import type { XmlElement } from '../xml/element';
import type { Key } from '../xml/key';
import { areFinite, readNumbers, readPlainNumbers, type Flaw } from '../xml/numbers';
import { assetOf, describe, inWords } from './asset';
import type { Assets } from './assets';
import { linkOf } from './links';
import { percentDecode } from './uri';

/** What a decoded item depends on: the content of an asset, or what an id stands for. */
export type Dependency = Key | string;

/** Stands for the set of all nodes. No id can clash with it. */
export const ANY_NODE: Dependency = -1;

/** The context in which one item is decoded. It notes what the item needs, reads and finds wrong. */
export abstract class Reading {
  constructor(readonly assets: Assets) {}

  /** Has the element decoded too, as an item of its own. */
  abstract want(element: XmlElement): Key;
  abstract dependOn(dependency: Dependency): void;
  abstract note(finding: Finding): void;

  report(severity: Severity, code: string, at: XmlElement, message: string): void {
    this.note({ severity, code, message, element: at.key });
  }

  /** Looks for a link's target, of which the item needs only the identity. */
  find(from: XmlElement, wanted: readonly string[], url = linkOf(from)): XmlElement | undefined {
    const target = this.assets.resolve(from, url, wanted);
    this.dependOn(target?.id ?? percentDecode(this.assets.address(from, url ?? '').id ?? ''));
    return target;
  }

  /** As `find`, and reports a link that leads nowhere. */
  link(from: XmlElement, wanted: readonly string[], url = linkOf(from)): XmlElement | undefined {
    const target = this.find(from, wanted, url);
    // A missing file is reported once, not for each link into it.
    if (!target && this.assets.address(from, url ?? '').document) {
      const owner = describe(assetOf(from) ?? from);
      const kind = inWords(wanted[0]).toLowerCase();
      this.report(
        'warning',
        'link/dangling',
        from,
        `The ${owner} points at "${url ?? ''}", but there is no such ${kind}.`,
      );
    }
    return target;
  }

  /** As `link`, for a target whose content the item needs. */
  read(from: XmlElement, wanted: readonly string[], url = linkOf(from)): XmlElement | undefined {
    const target = this.link(from, wanted, url);
    if (target) this.dependOn((assetOf(target) ?? target).key);
    return target;
  }

  /** As many finite numbers as `fallback` has. It fills in for those that are absent or unreadable. */
  numbers(element: XmlElement | undefined, fallback: readonly number[], fewest = fallback.length): number[] {
    if (!element) return [...fallback];
    const plain = readPlainNumbers(element);
    return plain?.length === fallback.length ? plain : this.checked(element, fallback, fewest);
  }

  number(element: XmlElement | undefined, fallback: number): number {
    return this.numbers(element, [fallback])[0];
  }

  private checked(element: XmlElement, fallback: readonly number[], fewest: number): number[] {
    const values = readNumbers(element, (flaw, token) => this.note(flawFinding(flaw, token, element.key)));
    if (values.length === fallback.length && areFinite(values)) return values;
    if (values.length < fewest || values.length > fallback.length) {
      const message = `<${element.name}> should hold ${fallback.length} numbers, but holds ${values.length}.`;
      this.report('warning', 'number/count', element, message);
    }
    return fallback.map((value, at) => (Number.isFinite(values[at]) ? values[at] : value));
  }
}

/** For code that decodes to learn something, and keeps no scene. */
export class SilentReading extends Reading {
  want = ({ key }: XmlElement) => key;
  dependOn() {}
  note() {}
}

const FLAWS: Record<Flaw, string> = {
  'decimal-comma':
    'has a decimal comma. Such numbers are read as if they had a point; other programs may cut them short.',
  'comma-separated': 'has commas between numbers. They are read as spaces.',
  'not-finite': 'is not a finite number. What depends on it is left out or given a neutral value.',
  'not-a-number':
    'is not a number of the kind that belongs here. What depends on it is left out or given a neutral value.',
};

export function flawFinding(flaw: Flaw, token: string, element: Key): Finding {
  return { code: `number/${flaw}`, severity: 'warning', element, message: `"${token.slice(0, 40)}" ${FLAWS[flaw]}` };
}
