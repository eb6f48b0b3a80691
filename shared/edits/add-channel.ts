import * as v from 'valibot';
import { assetOf, nameOf } from '../collada/asset';
import { CHANNELS, SCALAR_CHANNELS, SHADINGS, type Shading } from '../collada/effect';
import { insert } from '../collada/insert';
import { UserError } from '../errors';
import { remove } from '../xml/compose';
import { tag, textTag } from '../xml/markup';
import { editType, elementOfKind, finite, key, text } from './edit';

/** Gives a shading model a channel that it leaves out, or leaves empty. */
export const addChannel = editType({
  fields: { shader: key, channel: text, values: v.array(finite) },
  label: ({ assets }, { shader, channel }) => {
    const element = assets.element(shader);
    return `Add ${channel} to ${nameOf(assetOf(element) ?? element)}`;
  },
  *steps({ assets }, { channel, values, ...edit }) {
    const shader = elementOfKind(assets, edit.shader, ...SHADINGS);
    const isScalar = SCALAR_CHANNELS.includes(channel);
    if (!CHANNELS[shader.name as Shading].includes(channel) || values.length !== (isScalar ? 1 : 4)) {
      throw new UserError(`A ${shader.name} material has no ${channel} of ${values.length} numbers.`);
    }
    const empty = shader.child(channel);
    if (empty) yield* remove(empty);
    yield* insert(shader, tag(channel, {}, [textTag(isScalar ? 'float' : 'color', values.join(' '))]));
  },
});
