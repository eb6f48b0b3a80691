import * as v from 'valibot';
import { describe, isAsset, nameOf } from '../collada/asset';
import { UserError } from '../errors';
import { handOffQuestion } from '../ownership/hand-off';
import { ownerOf } from '../ownership/owner';
import { originOnTransfer, recordedOrigin, setOrigin } from '../ownership/record';
import { DAEDAL, isSameTool, toolName } from '../ownership/tools';
import { transfer as writeTransfer } from '../ownership/transfer';
import type { Key } from '../xml/key';
import { editType, key, text, type EditContext } from './edit';

function changingHands({ assets }: EditContext, keys: readonly Key[], to: string) {
  const tool = toolName(to);
  if (!tool) throw new UserError('Name the tool that is to own it.');
  const elements = [...new Set(keys)].map((each) => assets.element(each));
  const other = elements.find((element) => !isAsset(element));
  if (other) throw new UserError(`The ${describe(other)} is only a part of an asset, and has no owner of its own.`);
  return { tool, elements: elements.filter((element) => !isSameTool(ownerOf(element), tool)) };
}

/** Hands assets to Daedal, back, or to any other tool. */
export const transfer = editType({
  fields: { elements: v.pipe(v.array(key), v.minLength(1)), to: text },
  ownership: 'managed',
  label: ({ assets }, { elements, to }) =>
    `Transfer ${elements.length > 1 ? `${elements.length} Assets` : nameOf(assets.element(elements[0]))} to ${toolName(to)}`,
  warning(context, edit) {
    const { tool, elements } = changingHands(context, edit.elements, edit.to);
    return elements.length ? handOffQuestion(context.assets, elements, tool) : undefined;
  },
  *steps(context, edit) {
    const { signature } = context;
    const { tool, elements } = changingHands(context, edit.elements, edit.to);
    // Read first: a scene takes its nodes with it.
    const before = elements.map((element) => ({ element, owner: ownerOf(element), origin: originOnTransfer(element) }));
    for (const { element, owner, origin } of before) {
      const isReturned = isSameTool(recordedOrigin(element)?.tool, tool);
      const verb = tool === DAEDAL ? 'Taken' : isReturned ? 'Given back' : 'Handed over';
      const written = tool === DAEDAL ? signature.tool : edit.to.trim();
      yield* writeTransfer(element, { ...signature, tool: written }, `${verb}${owner ? ` from ${owner}` : ''}.`);
      if (owner !== DAEDAL) yield* setOrigin(element, origin);
    }
  },
});
