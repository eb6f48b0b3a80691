import { assetOf, describe, isAsset, nameOf } from '../collada/asset';
import type { Assets, Reference } from '../collada/assets';
import { copyAssets } from '../collada/copy';
import { frameOf } from '../collada/frame';
import { insert } from '../collada/insert';
import { createAsset } from '../collada/metadata';
import { versionOf } from '../collada/root';
import { fileName, fragmentUri } from '../collada/uri';
import { UserError } from '../errors';
import { stampOne } from '../ownership/stamp';
import type { Signature } from '../ownership/transfer';
import { utf8 } from '../xml/bytes';
import { copyTo, remove, type Steps } from '../xml/compose';
import { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { apply } from '../xml/primitives';
import { dropStrayChannels, gather } from './gather';
import { ancestorsMatrix, declareFrame, isIdentity, markCreated, matrixTag, nodeTag } from './nodes';
import { createScene, INSTANCEABLE, instanceTag, showScene } from './place-file';

const HEADS = {
  '1.4': 'xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"',
  '1.5': 'xmlns="http://www.collada.org/2008/03/COLLADASchema" version="1.5.0"',
};

/** The chosen assets with all of their own file that they need or that acts on them. */
export function gatherChosen(assets: Assets, chosen: readonly XmlElement[]): XmlElement[] {
  const [first] = chosen;
  if (!first) throw new UserError('Choose what to extract first.');
  for (const element of chosen) {
    const asset = assetOf(element);
    if (asset !== element) {
      throw new UserError(
        `The ${describe(element)} is no asset${asset ? `, but part of the ${describe(asset)}` : ''}.`,
      );
    }
    if (element.document !== first.document) {
      const [a, b] = [first, element].map(({ document }) => fileName(document.path));
      throw new UserError(`These are in different files, ${a} and ${b}. Extract from one at a time, or embed first.`);
    }
  }
  return gather(assets, chosen, ({ document }) => document === first.document);
}

export const isStaged = (asset: XmlElement): boolean => asset.name === 'node' && !!asset.closest('visual_scene');

/**
 * A new document with the metadata, unit and up axis of the old. It has a scene that shows what was chosen, each
 * node where it stood, so that any tool can import it. What lies in other files stays referenced.
 */
export class Extraction {
  readonly document: XmlDocument;
  /** What is copied, each with all below it. */
  readonly originals: XmlElement[];
  copies = new Map<XmlElement, XmlElement>();

  constructor(
    private readonly assets: Assets,
    private readonly chosen: readonly XmlElement[],
    path: string,
    private readonly signature: Signature,
  ) {
    this.originals = gatherChosen(assets, chosen);
    const source = chosen[0].document;
    const lines = [
      '<?xml version="1.0" encoding="utf-8"?>',
      `<COLLADA ${HEADS[versionOf(source)]}>`,
      '  <asset/>',
      '</COLLADA>',
      '',
    ];
    this.document = new XmlDocument(path, utf8(lines.join(source.newline)));
  }

  fill(uriFor: (reference: Reference) => string | undefined): void {
    for (const primitive of this.steps(uriFor)) apply({ keys: this.document.keys, files: new Map() }, primitive);
  }

  private *steps(uriFor: (reference: Reference) => string | undefined): Steps {
    const { assets, chosen, originals, document, signature } = this;
    const tops = new Set(originals);
    yield* this.copyMetadata(chosen[0].document);
    const whole = originals.find(({ name }) => name === 'visual_scene');
    const loose = chosen.filter(
      (asset) => !whole && tops.has(asset) && asset.id && INSTANCEABLE.includes(asset.name) && !isStaged(asset),
    );
    const staged = originals.filter(isStaged);
    const scene = loose.length || staged.length ? yield* createScene(document, chosen[0].document) : document.root;
    const parents = new Map<XmlElement, XmlElement>();
    for (const node of staged) parents.set(node, yield* this.parentFor(node, scene));
    this.copies = yield* copyAssets(assets, originals, document, {
      uriFor,
      // A node that is moved out will be instanced.
      idFor: (element) =>
        element.id ?? (tops.has(element) && /^(node|visual_scene)$/.test(element.name) ? element.name : undefined),
      place: (original) => (parents.has(original) ? { parent: parents.get(original) ?? scene } : undefined),
    });
    for (const [original, copy] of this.copies) {
      if (tops.has(original)) yield* declareFrame(copy, frameOf(original), signature.time);
      if (isAsset(original)) yield* stampOne(copy, original, signature);
    }
    yield* dropStrayChannels(assets, this.copies);
    for (const asset of new Set(loose)) {
      const instance = instanceTag(asset, fragmentUri(this.copies.get(asset)?.id ?? ''));
      yield* markCreated(yield* insert(scene, nodeTag(document, `${nameOf(asset)}_node`, [instance])), signature);
    }
    if (whole) yield* showScene(this.copies.get(whole) ?? whole);
  }

  private *copyMetadata(source: XmlDocument): Steps {
    const { root } = this.document;
    const [blank, original] = [root.children[0], source.root.child('asset')];
    if (original) yield* copyTo(root, 1, original);
    else yield* createAsset(root, [], this.signature.time);
    yield* remove(blank);
  }

  /** A node that had transformed ancestors gets one in their place. */
  private *parentFor(node: XmlElement, scene: XmlElement): Steps<XmlElement> {
    const matrix = ancestorsMatrix(node, frameOf(scene), frameOf(scene));
    if (isIdentity(matrix)) return scene;
    const holder = yield* insert(scene, nodeTag(this.document, `${nameOf(node)}_place`, [matrixTag(matrix)]));
    yield* markCreated(holder, this.signature);
    return holder;
  }
}
