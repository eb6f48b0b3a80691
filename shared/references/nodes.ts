import { conversion, frameOf, WORLD, type Frame } from '../collada/frame';
import { freeId, insert } from '../collada/insert';
import { createAsset } from '../collada/metadata';
import { restingWorld } from '../collada/stack';
import { toDigits } from '../numbers';
import { ownerOf } from '../ownership/owner';
import { addToRecord, NEW } from '../ownership/record';
import { DAEDAL } from '../ownership/tools';
import { transfer, type Signature } from '../ownership/transfer';
import { IDENTITY, multiply, transpose, type Matrix } from '../scene/matrix';
import { setAttribute, setText, type Steps } from '../xml/compose';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { tag, textTag, type Markup } from '../xml/markup';
import { spellNumber } from '../xml/spell-numbers';

export const converting = (from: Frame, to: Frame): Matrix => conversion(from, to) ?? IDENTITY;

export const isIdentity = (matrix: Matrix): boolean =>
  matrix.every((cell, at) => Math.abs(cell - IDENTITY[at]) < 1e-12);

/** Row by row, and without the noise that products of units leave in the last digits. */
export const matrixNumbers = (matrix: Matrix): number[] => transpose(matrix).map((cell) => toDigits(cell, 14));

export const matrixTag = (matrix: Matrix): Markup =>
  textTag('matrix', matrixNumbers(matrix).map(spellNumber).join(' '));

/** A node whose name is its id, so that both are valid in any version. */
export function nodeTag(document: XmlDocument, wish: string, content: Markup[]): Markup {
  const id = freeId(document, wish);
  return tag('node', { id, name: id }, content);
}

/** What puts a node where its ancestors had it, leading from the frame `inner` into the frame `outer`. */
export function ancestorsMatrix(node: XmlElement, outer: Frame, inner: Frame): Matrix {
  const above = node.parent?.name === 'node' ? restingWorld(node.parent) : IDENTITY;
  return [converting(WORLD, outer), above, converting(inner, WORLD)].reduce(multiply);
}

/** Marks a node as Daedal's own making, so that no update looks for it in an export. */
export function* markCreated(node: XmlElement, signature: Signature): Steps {
  if (ownerOf(node) !== DAEDAL) yield* transfer(node, signature, 'Created.');
  if (ownerOf(node.document.root) !== DAEDAL) yield* addToRecord(node, [tag('origin', NEW)]);
}

/** Has the element say that its numbers are in this frame. They are not converted. */
export function* declareFrame(element: XmlElement, { unit, meter, upAxis }: Frame, now: Date): Steps {
  const old = frameOf(element);
  if (old.meter === meter && old.upAxis === upAxis) return;
  const asset = element.child('asset') ?? (yield* createAsset(element, [], now));
  if (old.upAxis !== upAxis) yield* setText(asset.child('up_axis') ?? (yield* insert(asset, tag('up_axis'))), upAxis);
  if (old.meter === meter) return;
  const stated = asset.child('unit') ?? (yield* insert(asset, tag('unit')));
  yield* setAttribute(stated, 'meter', spellNumber(meter));
  yield* setAttribute(stated, 'name', /^[\w.:-]+$/.test(unit) ? unit : 'unit');
}
