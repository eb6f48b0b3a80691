import { nameOf } from '../collada/asset';
import type { Assets } from '../collada/assets';
import { DEFORMABLE, deformationOf } from '../collada/controller';
import { conversion, frameOf, instanceConversion, outerFrameOf, type Frame } from '../collada/frame';
import { ensure, insert } from '../collada/insert';
import { instanceTargets } from '../collada/node';
import { isTransform } from '../collada/stack';
import type { Signature } from '../ownership/transfer';
import { IDENTITY, multiply, transpose, type Matrix } from '../scene/matrix';
import { insertAt, moveTo, setNumbers, type Steps } from '../xml/compose';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { readNumbers } from '../xml/numbers';
import { converting, isIdentity, markCreated, matrixNumbers, matrixTag, nodeTag } from './nodes';

/**
 * Embedded numbers stay as they are, under the unit and up axis of their new file. Wherever Daedal used to convert
 * between two frames by itself, a matrix must then do it, since other readers know of one frame only.
 */
export class Reconciliation {
  /** By the element that needs it: a node, an instance or a skin, in its old file or in the open one. */
  private readonly matrices = new Map<XmlElement, Matrix>();
  private readonly host: Frame;

  constructor(
    private readonly from: Assets,
    private readonly into: XmlDocument,
    /** The elements that are copied, each with all below it. */
    private readonly originals: ReadonlySet<XmlElement>,
    private readonly twins: ReadonlyMap<XmlElement, XmlElement>,
    /** A scene that stays one. It can have no transform, so each of its nodes gets the matrix. */
    private readonly keptScene?: XmlElement,
  ) {
    this.host = frameOf(into.root);
  }

  /** Call it before anything changes, for every element that is copied or that points at one that is. */
  measure(element: XmlElement, target?: XmlElement): void {
    const matrix =
      element.name === 'node'
        ? converting(frameOf(element), this.outerFrame(element))
        : this.linkMatrix(element, target);
    if (matrix && !isIdentity(matrix)) this.matrices.set(element, matrix);
  }

  /** `placed` gives an element's copy. Instances may move into new nodes, and keep their keys. */
  *apply(placed: (element: XmlElement) => XmlElement, signature: Signature): Steps {
    for (const [measured, matrix] of this.matrices) {
      const element = placed(measured);
      if (element.name === 'node') yield* prependMatrix(element, matrix);
      else if (element.name === 'skin') yield* convertBindShape(element, matrix);
      else yield* wrap(element, matrix, `${nameOf(element.parent ?? element)}_frame`, signature);
    }
  }

  private isCopied(element: XmlElement): boolean {
    return element.lineage().some((above) => this.originals.has(above));
  }

  /** The frame that the element, or what stands for it, will be in. */
  private frameAfter(element: XmlElement): Frame {
    const first = this.twins.get(element) ?? element;
    return this.isCopied(first) ? this.host : frameOf(first);
  }

  /** The frame that a copied node leads into, once it has its matrix. Scenes lead into the host's. */
  private outerFrame(node: XmlElement): Frame {
    if (node.name !== 'node' || (this.keptScene && node.parent === this.keptScene)) return this.host;
    return frameOf(this.originals.has(node) ? node : (node.parent ?? node));
  }

  private linkMatrix(link: XmlElement, target?: XmlElement): Matrix | undefined {
    const kinds = link.name === 'skin' ? DEFORMABLE : instanceTargets(link);
    const reached = kinds && (target ?? this.from.resolve(link, undefined, kinds));
    if (!reached) return undefined;
    const { geometry, skin } = DEFORMABLE.includes(reached.name)
      ? deformationOf(this.from, reached)
      : { geometry: undefined, skin: undefined };
    // A skin is where its joints are, whatever node holds it.
    if (skin) return undefined;
    const source = geometry ?? reached;
    const isNode = link.name === 'instance_node';
    const isCopied = this.isCopied(source);
    const before = isNode ? outerFrameOf(source) : frameOf(source);
    const after = isNode ? (isCopied ? this.host : before) : this.frameAfter(source);
    // Lights and cameras face -Z whatever is up, so only their unit converts.
    const isAimed = source.name === 'light' || source.name === 'camera';
    const seenFrom = (frame: Frame, { upAxis }: Frame) => (isAimed ? { ...frame, upAxis } : frame);
    const [here, hereAfter] = [seenFrom(frameOf(link), before), seenFrom(this.frameAfter(link), after)];
    if (link.name === 'skin') return multiply(converting(before, here), converting(hereAfter, after));
    // As `instanceConversion` will have it: within one file, the file's own frame is not converted.
    const willConvert =
      !(isCopied || this.twins.has(source) || source.document === this.into) || conversion(after, this.host);
    return [
      instanceConversion(link, source, before, here) ?? IDENTITY,
      isNode && isCopied ? converting(this.outerFrame(source), before) : IDENTITY,
      willConvert ? converting(hereAfter, after) : IDENTITY,
    ].reduce(multiply);
  }
}

export function* prependMatrix(node: XmlElement, matrix: Matrix): Steps {
  const first = node.children.findIndex(({ name }) => isTransform(name));
  if (!isIdentity(matrix))
    yield* first < 0 ? insert(node, matrixTag(matrix)) : insertAt(node, first, matrixTag(matrix));
}

function* convertBindShape(skin: XmlElement, matrix: Matrix): Steps {
  const element = yield* ensure(skin, 'bind_shape_matrix');
  const written = readNumbers(element);
  yield* setNumbers(element, matrixNumbers(multiply(written.length === 16 ? transpose(written) : IDENTITY, matrix)));
}

function* wrap(instance: XmlElement, matrix: Matrix, name: string, signature: Signature): Steps {
  if (instance.parent?.name !== 'node') return;
  const wrapper = yield* insert(instance.parent, nodeTag(instance.document, name, [matrixTag(matrix)]));
  yield* moveTo(wrapper, 1, instance);
  yield* markCreated(wrapper, signature);
}
