import { isAsset } from '../collada/asset';
import type { Assets, Reference } from '../collada/assets';
import { copyAssets } from '../collada/copy';
import { frameOf } from '../collada/frame';
import { ensure, insert } from '../collada/insert';
import { setLink } from '../collada/links';
import { pointersIn, respell } from '../collada/pointers';
import { fragmentUri } from '../collada/uri';
import { groupBy } from '../group-by';
import type { Signature } from '../ownership/transfer';
import { remove, setAttribute, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { tag, textTag } from '../xml/markup';
import { wishedId, type EmbedPlan } from './embed-plan';
import { dropStrayChannels, outermost } from './gather';
import { addBinding, impliedBindings, jointsOf } from './implied';
import { inline } from './inline';
import { ancestorsMatrix, converting, declareFrame, isIdentity, markCreated, matrixTag, nodeTag } from './nodes';
import { recordScene, recordSharing, sourceLabels, stampEmbedded } from './origins';
import { prependMatrix, Reconciliation } from './reconcile';

/** An instance in the open document that is to show something of an imported file. */
export type Placeholder = readonly [instance: XmlElement, target: XmlElement];

/** Carries out an `EmbedPlan`, once. */
export class Embedding {
  private copies = new Map<XmlElement, XmlElement>();
  private readonly elements: XmlElement[];
  /** Those of the open document that may lead to a copy, directly or through a controller. */
  private readonly residents: XmlElement[];
  /** Each `<instance_node>` that will lead to a copy, with the original. */
  private readonly instances: Placeholder[];
  /** The scene that the open document shows, if that is among the originals. All other scenes become nodes. */
  private readonly keptScene?: XmlElement;
  private readonly labelOf: (original: XmlElement) => string;

  constructor(
    private readonly assets: Assets,
    private readonly plan: EmbedPlan,
    private readonly signature: Signature,
    private readonly placeholders: readonly Placeholder[] = [],
  ) {
    const { from, links, originals } = plan;
    this.labelOf = sourceLabels(assets.main);
    this.elements = originals.flatMap((original) => original.subtree());
    this.residents = links.length ? assets.main.root.subtree().filter(({ name }) => name !== 'node') : [];
    this.keptScene = links.find(({ element }) => element.name === 'instance_visual_scene')?.target;
    const inner = this.elements.flatMap((element) =>
      element.name === 'instance_node' ? pointersIn(from, element) : [],
    );
    this.instances = [
      ...placeholders,
      ...[...links, ...inner].flatMap(({ element, attribute, target }) =>
        target && attribute === 'url' ? [[element, target] as const] : [],
      ),
    ].filter(([{ name }]) => name === 'instance_node');
  }

  *steps(uriFor: (reference: Reference) => string | undefined): Steps {
    const { assets, plan, signature } = this;
    const { from, originals, twins } = plan;
    const reconciliation = this.measure();
    const skeletons = this.impliedSkeletons();
    const bindings = [...this.residents, ...this.elements].flatMap((element) => impliedBindings(from, element));
    const parents = yield* this.makeParents();
    this.copies = yield* copyAssets(from, originals, assets.main, {
      counterparts: twins,
      idFor: wishedId,
      uriFor,
      place(original) {
        const parent = parents.get(original);
        return (
          parent && { parent, name: 'node', index: parent.children.findLastIndex(({ name }) => name !== 'extra') + 1 }
        );
      },
    });
    const urlOf = (target?: XmlElement) => fragmentUri((target && this.placed(target).id) ?? '');
    for (const [element, links] of groupBy(plan.links, (link) => link.element)) {
      yield* respell(
        element,
        links.map((link) => [link, urlOf(link.target)]),
      );
    }
    for (const [instance, target] of this.placeholders) yield* setLink(instance, urlOf(target));
    for (const [instance, roots] of skeletons) {
      for (const root of roots) yield* insert(this.placed(instance), textTag('skeleton', urlOf(root)));
    }
    for (const { instance, symbol, material } of bindings) {
      if (this.placed(material) !== material) yield* addBinding(this.placed(instance), symbol, urlOf(material));
    }
    for (const [original, copy] of this.copies) yield* this.settle(original, copy);
    for (const original of twins.keys()) {
      if (isAsset(original)) yield* recordSharing(this.placed(original), original, this.labelOf(original));
    }
    yield* dropStrayChannels(from, this.copies);
    yield* this.startPhysics();
    yield* reconciliation.apply((element) => this.placed(element), signature);
    yield* this.restage();
    if (from === assets)
      for (const element of [...this.elements, ...twins.keys()])
        assets.successors.set(element.key, this.placed(element).key);
  }

  /** What stands for the element in the open document. */
  private placed(element: XmlElement): XmlElement {
    const first = this.plan.twins.get(element) ?? element;
    return this.copies.get(first) ?? first;
  }

  private measure(): Reconciliation {
    const { from, originals, twins } = this.plan;
    const reconciliation = new Reconciliation(from, this.assets.main, new Set(originals), twins, this.keptScene);
    for (const element of [...this.residents, ...this.elements]) reconciliation.measure(element);
    for (const [instance, target] of this.placeholders) reconciliation.measure(instance, target);
    return reconciliation;
  }

  /** A skin that names no skeleton takes joints from all of its scene, which is about to hold other rigs too. */
  private impliedSkeletons(): [XmlElement, XmlElement[]][] {
    const instances = this.elements.filter(
      (element) => element.name === 'instance_controller' && !element.child('skeleton'),
    );
    const rootsOf = (instance: XmlElement) => outermost(new Set(jointsOf(this.plan.from, instance)));
    const skeletons = instances.map((instance): [XmlElement, XmlElement[]] => [instance, rootsOf(instance)]);
    return skeletons.filter(([, roots]) => roots.every(({ id }) => id));
  }

  /** Nodes and scenes go into the library of nodes. One that no scene shows, such as a skeleton, stays where it stood. */
  private *makeParents(): Steps<Map<XmlElement, XmlElement>> {
    const { main } = this.assets;
    const instanced = new Set(this.instances.map(([, target]) => target));
    const parents = new Map<XmlElement, XmlElement>();
    for (const original of this.plan.originals) {
      if (original.name !== 'node' && (original.name !== 'visual_scene' || original === this.keptScene)) continue;
      let parent = yield* ensure(main.root, 'library_nodes');
      const matrix =
        original.name === 'node' && !instanced.has(original)
          ? ancestorsMatrix(original, frameOf(parent), frameOf(original))
          : undefined;
      if (matrix && !isIdentity(matrix)) {
        parent = yield* insert(parent, nodeTag(main, `${original.id ?? 'node'}_frame`, [matrixTag(matrix)]));
        yield* markCreated(parent, this.signature);
      }
      parents.set(original, parent);
    }
    return parents;
  }

  /** Gives a copy the document's frame, the name that it went by, and its owner. */
  private *settle(original: XmlElement, copy: XmlElement): Steps {
    const { signature, assets } = this;
    if (assets.keys.find(copy.key) !== copy) return;
    if (copy.parent && copy.child('asset')) yield* declareFrame(copy, frameOf(copy.parent), signature.time);
    if (!isAsset(original)) return;
    // Importers name an object by its id when it has no name. A serial number is no name to keep.
    const wentById = copy.id !== original.id && !copy.attribute('name') && !/^(ID\d+)?$/.test(original.id ?? '');
    if (wentById && /^(node|material)$/.test(original.name)) yield* setAttribute(copy, 'name', original.id);
    if (original.name === copy.name) return yield* stampEmbedded(copy, original, signature, this.labelOf(original));
    for (const evaluation of copy.all('evaluate_scene')) yield* remove(evaluation);
    yield* prependMatrix(copy, converting(frameOf(original), frameOf(copy)));
    yield* markCreated(copy, signature);
    yield* recordScene(copy, original, this.labelOf(original));
  }

  private *startPhysics(): Steps {
    const { from, links } = this.plan;
    for (const document of new Set(this.plan.originals.map((original) => original.document))) {
      for (const instance of document.root.child('scene')?.all('instance_physics_scene') ?? []) {
        const original = from.resolve(instance, undefined, ['physics_scene']);
        const copy = original && !links.some(({ target }) => target === original) && this.copies.get(original);
        if (!copy) continue;
        const scene = yield* ensure(this.assets.main.root, 'scene');
        yield* insert(scene, tag('instance_physics_scene', { url: fragmentUri(copy.id ?? '') }));
      }
    }
  }

  /** What stood in a scene goes back into one. */
  private *restage(): Steps {
    const { assets, plan } = this;
    const uses = groupBy(this.instances, ([, target]) => target);
    const staged = plan.originals.filter(
      (each) => uses.has(each) && each.closest('visual_scene') && each !== this.keptScene,
    );
    const pointers = staged.some((each) => uses.get(each)?.[1])
      ? [...plan.links, ...this.elements.flatMap((element) => pointersIn(plan.from, element))]
      : [];
    const actedOn = new Set(
      pointers.flatMap(({ element, target }) => (element.name === 'instance_node' ? [] : target)),
    );
    const current = (element: XmlElement) => assets.element(this.placed(element).key);
    for (const original of staged) {
      const instances = uses.get(original)?.map(([instance]) => current(instance)) ?? [];
      const isActedOn = original.subtree().some((part) => actedOn.has(part) || part.name === 'instance_controller');
      yield* inline(assets, current(original), instances, !isActedOn && !plan.isExact, this.signature);
    }
  }
}
