import { assetOf, libraryItems, nameOf } from '../collada/asset';
import type { Assets } from '../collada/assets';
import { deformationOf } from '../collada/controller';
import { readTargets } from '../collada/morph';
import { SilentReading } from '../collada/reading';
import { groupBy } from '../group-by';
import { drivenBy } from '../references/gather';
import { fewInWords } from '../words';
import type { Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { levelsOf } from './levels';
import type { WrittenMesh } from './mesh';
import { readMesh } from './read';
import { sharesArray } from './table';

const MOST_NAMED = 5;

/** What ties the file's meshes to one another and to the rest of it, and what a step has to tell of them. */
export class Survey {
  /** By the geometry that they lead to. */
  readonly skins: Map<XmlElement | undefined, XmlElement[]>;
  /** Morph targets that hold offsets, not shapes. */
  readonly offsetTargets = new Set<XmlElement>();
  /** Sources and `<vertices>` that are read from outside their own asset. */
  private readonly lent = new Set<XmlElement | undefined>();
  private readonly animated = new Set<XmlElement | undefined>();
  private readonly kin = new Map<XmlElement, XmlElement[]>();
  private readonly remarks = new Map<string, Set<XmlElement>>();

  constructor(readonly assets: Assets) {
    const parts = (name: string) =>
      assets.documents.flatMap((document) => libraryItems(document, name)).flatMap((item) => item.subtree());
    const controllers = parts('controller');
    for (const link of [...parts('geometry'), ...controllers]) {
      const target = link.name === 'input' || link.name === 'accessor' ? assets.resolve(link) : undefined;
      if (target && assetOf(target) !== assetOf(link)) this.lent.add(target.closest('source') ?? target);
    }
    for (const part of parts('animation'))
      if (part.name === 'channel') this.animated.add(drivenBy(assets, part)?.closest('geometry'));
    const geometryOf = (top: XmlElement) => deformationOf(assets, top.closest('controller') ?? top).geometry;
    this.skins = groupBy(
      controllers.filter(({ name }) => name === 'skin'),
      geometryOf,
    );
    for (const deformer of controllers.filter(({ name }) => name === 'skin' || name === 'morph')) {
      const base = geometryOf(deformer);
      if (!base) continue;
      const { targets } = readTargets(new SilentReading(assets), deformer);
      const shapes = targets.flatMap(({ element }) => geometryOf(element) ?? []);
      if (deformer.attribute('method')?.trim() === 'RELATIVE')
        for (const shape of shapes) this.offsetTargets.add(shape);
      this.relate([base, ...shapes, ...levelsOf(assets, base).map(({ geometry }) => geometry)]);
    }
  }

  /** The geometries that number their vertices alike: a morph's base, first, with its targets and its levels. */
  familyOf(geometry: XmlElement): XmlElement[] {
    return this.kin.get(geometry) ?? [geometry];
  }

  isDeformed(geometry: XmlElement): boolean {
    return this.kin.has(geometry);
  }

  isEditable({ document }: XmlElement): boolean {
    return this.assets.own.includes(document);
  }

  /** Whether the source lies in `holder`, and nothing else depends on it. */
  isOwn(source: XmlElement, holder: XmlElement): boolean {
    return source.parent === holder && !this.lent.has(source) && !sharesArray(source);
  }

  /** Why the mesh's vertices must stay as they are, if they must. */
  whyFixed({ geometry, element, vertices }: WrittenMesh): string | undefined {
    if (this.animated.has(geometry)) return 'an animation sets the vertices one by one';
    if (vertices.parent !== element || this.lent.has(vertices)) return 'another mesh has the same list of vertices';
    return undefined;
  }

  /** The meshes that can be changed, a family at a time, so that a large file is never unpacked all at once. */
  *families(): Iterable<WrittenMesh[]> {
    const seen = new Set<XmlElement>();
    for (const first of this.assets.own.flatMap((document) => libraryItems(document, 'geometry'))) {
      if (seen.has(first) || !first.parent) continue;
      const meshes = this.familyOf(first).flatMap((geometry) => {
        seen.add(geometry);
        if (!geometry.child('mesh') || !this.isEditable(geometry)) return [];
        const mesh = readMesh(this.assets, geometry);
        if (typeof mesh === 'string') this.leave(geometry, mesh);
        return typeof mesh === 'string' ? [] : mesh;
      });
      if (meshes.length) yield meshes;
    }
  }

  leave(subject: XmlElement, reason: string): void {
    this.tell(subject, `Left alone, since ${reason}`);
  }

  tell(subject: XmlElement, remark: string): void {
    this.remarks.set(remark, (this.remarks.get(remark) ?? new Set<XmlElement>()).add(subject));
  }

  /** One for each remark, however many it is about. */
  get notes(): string[] {
    return [...this.remarks].map(([remark, subjects]) => {
      const names = [...subjects].map((subject) => `"${nameOf(subject)}"`);
      return `${remark}: ${fewInWords(names, MOST_NAMED)}.`;
    });
  }

  private relate(geometries: XmlElement[]): void {
    const family = [...new Set(geometries.flatMap((geometry) => this.familyOf(geometry)))];
    for (const member of family) this.kin.set(member, family);
  }
}

export function* surveying(context: { assets: Assets; notes: string[] }, work: (survey: Survey) => Steps): Steps {
  const survey = new Survey(context.assets);
  yield* work(survey);
  context.notes.push(...survey.notes);
}
