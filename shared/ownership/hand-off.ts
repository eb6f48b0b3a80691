import { describe } from '../collada/asset';
import type { Assets } from '../collada/assets';
import { dependenciesOf, partsOf } from '../collada/pointers';
import type { Question } from '../ipc/workspace';
import type { XmlElement } from '../xml/element';
import { ownerOf } from './owner';
import { inList, LOSSES } from './question';
import { originOnTransfer } from './record';
import { DAEDAL, isForeign, isSameTool, readerOfProfile } from './tools';

const distinct = <Value>(values: Value[]) => [...new Set(values)];

/** Says what a transfer costs: the updates that stop, and the data that the new owner may lose. */
export function handOffQuestion(assets: Assets, elements: readonly XmlElement[], tool: string): Question {
  const what = elements.length === 1 ? `the ${describe(elements[0])}` : `${elements.length} assets`;
  const owners = distinct(elements.map(ownerOf));
  const paragraphs = [
    ...owners.map((owner) =>
      whatStops(
        owner,
        elements.filter((element) => ownerOf(element) === owner),
      ),
    ),
    tool !== DAEDAL && `The next update from a ${tool} export will replace ${elements.length > 1 ? 'them' : 'it'}.`,
    tool !== DAEDAL && whatMayBeLost(elements, tool),
    elements.some(({ name }) => name === 'visual_scene') && 'The nodes of a scene go with it.',
    whatStays(assets, elements, tool),
  ];
  return {
    message: `Transfer ${what} to ${tool}?`,
    detail: paragraphs.filter(Boolean).join('\n\n'),
    choices: [{ id: 'proceed', label: `Transfer to ${tool}` }],
  };
}

function whatStops(owner: string | undefined, elements: XmlElement[]): string {
  const names = inList(elements.map((element) => `the ${describe(element)}`));
  if (!owner) return `No tool owns ${names} now.`;
  if (!isForeign(owner)) return `Daedal will no longer protect ${names}, nor edit it without asking.`;
  const files = inList(distinct(elements.map((element) => originOnTransfer(element).file ?? '')).filter(Boolean));
  const losses = distinct(elements.map(({ name }) => name)).length === 1 && LOSSES[elements[0].name];
  const ignored = `Changes made in ${owner}${losses ? ` to ${losses}` : ''} will be listed and ignored.`;
  return `${owner}'s exports${files && ` of ${files}`} will no longer update ${names}. ${ignored}`;
}

/** Vendors' `<extra>` data and shader profiles, which other tools drop on import. */
function whatMayBeLost(elements: readonly XmlElement[], tool: string): string | undefined {
  const parts = elements.flatMap(partsOf);
  const profiles = distinct(parts.flatMap((part) => (part.name === 'technique' && part.attribute('profile')) || []));
  const extras = profiles.filter((profile) => profile !== DAEDAL && !isSameTool(readerOfProfile(profile), tool));
  const shaders = distinct(parts.map(({ name }) => name).filter((name) => /^profile_(?!COMMON)/.test(name)));
  const risks = [
    extras.length ? `the <extra> data for ${inList(extras)}` : [],
    shaders.length ? `the shaders in ${inList(shaders)}` : [],
  ].flat();
  return risks.length ? `${tool} may not keep ${risks.join(', or ')}.` : undefined;
}

function whatStays(assets: Assets, elements: readonly XmlElement[], tool: string): string | undefined {
  const going = new Set(elements);
  const used = distinct(elements.flatMap((element) => dependenciesOf(assets, element)));
  const staying = used.filter((each) => !going.has(each) && !isSameTool(ownerOf(each), tool));
  return staying.length ? `Not included: ${inList(staying.map((each) => `the ${describe(each)}`))}.` : undefined;
}
