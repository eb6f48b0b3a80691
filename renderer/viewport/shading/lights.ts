import { column, IDENTITY, length, normalize } from '../../../shared/scene/matrix';
import type { Placement, Scene } from '../../../shared/scene/scene';
import type { PlainInstance } from '../../../shared/scene/types';
import type { Drawable } from '../drawing/drawable';

/** Beside ambient ones, which are summed. This many fit the uniforms that every WebGL 2 device has. */
export const MAX_LIGHTS = 40;

/** The file's lights, as the uniforms of light-file.glsl. */
export class Lights {
  readonly uniforms = {
    ambientLight: { value: [0, 0, 0] },
    lightCount: { value: 0 },
    lights: { value: new Float32Array(16 * MAX_LIGHTS) },
  };

  update(scene: Scene, fixtures: Iterable<Drawable>): void {
    const { ambientLight, lightCount, lights } = this.uniforms;
    ambientLight.value = [0, 0, 0];
    lightCount.value = 0;
    for (const { placement, instance, matrix } of fixtures) {
      if (instance?.kind !== 'light') continue;
      const light = scene.get('light', instance.target);
      if (light?.type === 'ambient') ambientLight.value = ambientLight.value.map((sum, at) => sum + light.color[at]);
      else if (light && lightCount.value < MAX_LIGHTS) {
        const unit = unitOf(placement, instance);
        const [constant, linear, quadratic] = light.attenuation;
        const isSpot = light.type === 'spot';
        const packed = [
          [...light.color, isSpot ? light.falloffExponent : 0],
          [...column(matrix, 3), Number(light.type !== 'directional')],
          [...normalize(column(matrix, 2)), isSpot ? Math.cos((light.falloffAngle * Math.PI) / 360) : -2],
          [constant, linear / unit, quadratic / unit ** 2, 0],
        ];
        lights.value.set(packed.flat(), 16 * lightCount.value++);
      }
    }
  }
}

/** The light's own unit in metres. The scale of its nodes does not stretch its reach. */
function unitOf(placement: Placement, instance: PlainInstance): number {
  const frames = [instance.frame];
  for (let above: Placement | undefined = placement; above; above = above.parent)
    frames.push(above.frame, above.node.frame);
  return frames.reduce((unit, frame) => unit * length(column(frame ?? IDENTITY, 0)), 1);
}
