import { Group, Matrix4, Scene as GpuScene, Vector4, type Camera, type Object3D, type WebGLRenderer } from 'three';
import { axesAround, moved } from '../../shared/collision/fit/points';
import type { Shape } from '../../shared/collision/shape';
import { meshesBelow } from '../../shared/collision/sources';
import type { PlacedBody } from '../../shared/physics/place';
import { floorBelow } from '../../shared/physics/props';
import type { Ray, Trace } from '../../shared/physics/ray';
import { boundsOf, sizeOf } from '../../shared/physics/scenery';
import { meanScale } from '../../shared/physics/space';
import { column, fromAxes, IDENTITY, multiply, scaling, type Matrix } from '../../shared/scene/matrix';
import { drawLines, drawShape, releaseDrawing } from '../collision/shape-drawing';
import type { Session } from '../store/session';
import { perSession } from '../ui/per-session';
import { sceneColor } from '../viewport/colors';
import { drawConstraint } from './constraint-drawing';
import { simulatorOf } from './simulator';

const COLORS = { dynamic: '#5fd08a', static: '#6f9fd8', ball: '#e8574d', floor: '#8a8d96' };
/** In pixels. */
const [CONSTRAINT_SIZE, HIT_SIZE] = [40, 9];
/** Of more constraints than this, as in a ragdoll, all but the chosen one are drawn small. */
const CROWD = 6;
/** How far `drawShape` draws a plane. */
const PLANE_REACH = 10;

export const UNIT_BALL: Shape = { kind: 'sphere', radius: 1, matrix: IDENTITY };

export const ballSpace = ({ pose, radius }: { pose: Matrix; radius: number }): Matrix =>
  multiply(pose, scaling(radius, radius, radius));

export const sketchOf = perSession((session) => new Sketch(session));

/** Draws a tab's physics. It keeps each drawing for as long as every frame asks for it. */
export class Sketch {
  private readonly world = new GpuScene();
  private kept = new Map<object, Map<string, Object3D>>();
  private used = new Map<object, Map<string, Object3D>>();
  private readonly sizes = new WeakMap<object, number>();

  constructor(private readonly session: Session) {}

  draw(renderer: WebGLRenderer, camera: Camera, height: number): void {
    const simulator = simulatorOf(this.session);
    const { physics, run, isWatched, showsShapes, floor, cast } = simulator.store.getState();
    if (!physics || !(run || isWatched)) return this.release();
    const { bodies, constraints } = simulator.layout;
    const toClip = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    const inPixels = (pose: Matrix, pixels: number) => {
      const { w } = new Vector4(...column(pose, 3), 1).applyMatrix4(toClip);
      const size = (2 * pixels * w) / (camera.projectionMatrix.elements[5] * height);
      return multiply(pose, scaling(size, size, size));
    };
    const size = () => {
      const { scene } = this.session;
      const known =
        this.sizes.get(physics) ?? sizeOf(boundsOf(scene, scene.root ? meshesBelow(scene.root) : [], bodies));
      this.sizes.set(physics, known);
      return known;
    };
    if (showsShapes) {
      bodies.forEach((placed, index) => this.putBody(placed, index, size));
      for (const { constraint, reference, attachment } of constraints) {
        let parts: ReturnType<typeof drawConstraint>;
        const part = (name: keyof typeof parts) => () => (parts ??= drawConstraint(constraint))[name];
        const isChosen = constraint.key === this.session.store.getState().inspected;
        const pixels = CONSTRAINT_SIZE * (isChosen ? 1.6 : constraints.length > CROWD ? 0.25 : 1);
        this.put(constraint, 'limits', inPixels(reference.frame, pixels), part('limits'));
        this.put(constraint, 'track', reference.frame, part('track'));
        this.put(constraint, 'pointer', inPixels(attachment.frame, pixels), part('pointer'));
      }
    }
    run?.balls.forEach((ball, index) =>
      this.put(UNIT_BALL, `${index}`, ballSpace(ball), () =>
        drawShape(UNIT_BALL, { color: COLORS.ball, opacity: 1, edges: 'none' }),
      ),
    );
    if (run && floor) {
      const plane = () => widened(floorBelow(run.bounds, physics.gravity), size());
      this.put(run, 'floor', IDENTITY, () => drawShape(plane(), { color: COLORS.floor, opacity: 0.15 }));
    }
    if (cast) this.put(cast, 'ray', IDENTITY, () => drawRay(cast.ray, cast.hit, 4 * size()));
    if (cast?.hit)
      this.put(cast, 'hit', inPixels(fromAxes(...axesAround(cast.hit.normal), cast.hit.point), HIT_SIZE), drawHit);
    this.sweep();
    renderer.render(this.world, camera);
  }

  release(): void {
    this.sweep();
  }

  private putBody({ body, placement, space }: PlacedBody, index: number, size: () => number): void {
    const { inspected, selection } = this.session.store.getState();
    const isActive =
      inspected === body.key || (body.movesNode && selection.length > 0 && selection.includes(placement?.path ?? ''));
    const kind = isActive ? 'active' : body.dynamic ? 'dynamic' : 'static';
    this.put(body, `${index} ${kind}`, space, () => {
      const color = kind === 'active' ? sceneColor('accent') : COLORS[kind];
      const shapes = body.parts.map(({ shape }) =>
        shape.kind === 'plane' ? widened(shape, size() / meanScale(space)) : shape,
      );
      return shapes.reduce((group, shape) => group.add(drawShape(shape, { color, opacity: 0.22 })), new Group());
    });
  }

  private put(subject: object, variant: string, matrix: Matrix, create: () => Object3D): void {
    const object = this.kept.get(subject)?.get(variant) ?? create();
    this.kept.get(subject)?.delete(variant);
    this.used.set(subject, (this.used.get(subject) ?? new Map()).set(variant, object));
    if (!object.parent) this.world.add(object);
    object.matrixAutoUpdate = false;
    object.matrix.fromArray(matrix);
    object.matrixWorldNeedsUpdate = true;
  }

  private sweep(): void {
    for (const variants of this.kept.values())
      for (const object of variants.values()) releaseDrawing(object.removeFromParent());
    [this.kept, this.used] = [this.used, new Map()];
  }
}

/** The same plane, drawn `across` wide. */
function widened(shape: Shape, across: number): Shape {
  if (shape.kind !== 'plane') return shape;
  const factor = across / 2 / PLANE_REACH;
  const [a, b, c, d] = shape.equation;
  return { ...shape, equation: [a, b, c, d / factor], matrix: multiply(shape.matrix, scaling(factor, factor, factor)) };
}

const drawRay = ({ origin, direction }: Ray, hit: Trace | undefined, reach: number) =>
  drawLines(new Float32Array([...origin, ...(hit?.point ?? moved(origin, direction, reach))]), sceneColor('accent'));

/** A disc on the surface, and its normal. */
function drawHit(): Object3D {
  const color = sceneColor('accent');
  const disc: Shape = { kind: 'cylinder', height: 0.3, top: [1, 1], bottom: [1, 1], matrix: IDENTITY };
  return new Group().add(
    drawShape(disc, { color, opacity: 1, edges: 'none' }),
    drawLines(Float32Array.of(0, 0, 0, 0, 5, 0), color),
  );
}
