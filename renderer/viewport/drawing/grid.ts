import { DoubleSide, Mesh, PlaneGeometry, Vector2, Vector3, type Quaternion } from 'three';
import { LENGTHS } from '../../../shared/lengths';
import { usePreferences } from '../../store/preferences';
import { useTheme } from '../../store/theme';
import type { Orbit } from '../camera/orbit';
import { AXIS_COLORS, shaderColor } from '../colors';
import { rawMaterial } from '../shading/shaders';
import fragmentShader from './grid.glsl?raw';

const vertexShader = `
  in vec3 position;
  uniform mat4 modelViewMatrix, projectionMatrix;
  uniform float cells;
  uniform vec2 middle;
  out vec2 cell, spread;
  void main() {
    spread = position.xy;
    cell = middle + spread * cells;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const [X, Y, Z] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

const unit = () => LENGTHS[usePreferences.getState().unit ?? 'm'];

const levelOf = ({ height }: Orbit): number => Math.log10(height / unit() / 4);

/** The side of a fine cell, in metres: the power of ten of the shown unit that fits 4 to 40 times in the view. */
export const gridStep = (orbit: Orbit): number => unit() * 10 ** Math.floor(levelOf(orbit));

/** The ground, or in an orthographic view from the side, the plane that faces the eye. */
function planeOf({ pitch, yaw }: Orbit, isOrthographic: boolean): [u: Vector3, v: Vector3] {
  const isSideView = isOrthographic && pitch === 0 && Math.abs(Math.sin(2 * yaw)) < 1e-9;
  return isSideView ? [Math.abs(Math.cos(yaw)) > 0.5 ? X : Z, Y] : [X, Z];
}

export class Grid {
  private readonly colors = AXIS_COLORS.map(shaderColor);
  private theme = useTheme.getState();
  private readonly uniforms = {
    lineColor: { value: shaderColor('grid') },
    cells: { value: 0 },
    middle: { value: new Vector2() },
    origin: { value: new Vector2() },
    fineOpacity: { value: 0 },
    uColor: { value: this.colors[0] },
    vColor: { value: this.colors[0] },
  };
  // It is pushed back further than any face, so that a floor covers it.
  readonly object = new Mesh(
    new PlaneGeometry(2, 2, 8, 8),
    rawMaterial({
      vertexShader,
      fragmentShader,
      uniforms: this.uniforms,
      side: DoubleSide,
      transparent: true,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: 3,
      polygonOffsetUnits: 32,
    }),
  );

  constructor() {
    Object.assign(this.object, { renderOrder: -1, matrixAutoUpdate: false });
  }

  /** `fileAxes` turns the file's axes into the world's, so that the lines have the colours that the artist knows. */
  update(orbit: Orbit, isOrthographic: boolean, fileAxes: Quaternion): void {
    const { cells, middle, origin, fineOpacity, lineColor, uColor, vColor } = this.uniforms;
    if (this.theme !== useTheme.getState()) [this.theme, lineColor.value] = [useTheme.getState(), shaderColor('grid')];
    const [u, v] = planeOf(orbit, isOrthographic);
    const step = gridStep(orbit);
    const radius = 2.5 * orbit.distance;
    const centre = new Vector2(orbit.target.dot(u), orbit.target.dot(v));
    cells.value = radius / step;
    origin.value
      .copy(centre)
      .divideScalar(10 * step)
      .round()
      .multiplyScalar(10);
    middle.value.copy(centre).divideScalar(step).sub(origin.value);
    fineOpacity.value = 1 - (levelOf(orbit) - Math.floor(levelOf(orbit)));
    [uColor.value, vColor.value] = [u, v].map((axis) => {
      const parts = axis.clone().applyQuaternion(fileAxes.clone().invert()).toArray().map(Math.abs);
      return this.colors[parts.indexOf(Math.max(...parts))];
    });
    this.object.matrix
      .makeBasis(u, v, u.clone().cross(v))
      .scale(new Vector3().setScalar(radius))
      .setPosition(u.clone().multiplyScalar(centre.x).addScaledVector(v, centre.y));
    this.object.matrixWorldNeedsUpdate = true;
  }

  release(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
  }
}
