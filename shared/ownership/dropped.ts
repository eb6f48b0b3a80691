import { isAsset, nameOf } from '../collada/asset';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { authoringTools, ownerOf } from './owner';
import { recordedOrigin, recordOf } from './record';
import { DAEDAL, toolName } from './tools';

const toolsOf = (element: XmlElement) => authoringTools(element).map(toolName);

const isMarked = (element: XmlElement) => recordOf(element) !== undefined || toolsOf(element).includes(DAEDAL);

/** What has been given back to the file's owner is that tool's to overwrite. */
const isGivenBack = (element: XmlElement) =>
  element.parent && ownerOf(element) === ownerOf(element.document.root) && !recordedOrigin(element)?.embedded;

const markable = ({ root, elements }: XmlDocument) => [root, ...elements.filter(isAsset)];

const identity = (element: XmlElement) => (element.parent ? `${element.name} ${element.id ?? nameOf(element)}` : '');

/**
 * The assets of a version, or its root, whose ownership the next version has lost. A transfer adds to an asset's
 * contributors, and a deletion in Daedal leaves the other records, where an export knows of neither.
 */
export function droppedRecords(former: XmlDocument, current: XmlDocument): XmlElement[] {
  const all = markable(current);
  const [twins, hasRecords] = [new Map(all.map((element) => [identity(element), element])), all.some(isMarked)];
  const bringsBack = (root: XmlElement) =>
    recordOf(root)
      ?.all('deleted')
      .some((entry) => twins.has(`node ${entry.attribute('source_id') ?? entry.attribute('source_name')}`));
  return markable(former).filter((element) => {
    if (!isMarked(element) || isGivenBack(element)) return false;
    const twin = twins.get(identity(element));
    if (!twin) return !hasRecords;
    if (!element.parent && !recordOf(twin) && bringsBack(element)) return true;
    if (recordedOrigin(element)?.embedded && !recordOf(twin)) return true;
    const [before, after] = [toolsOf(element), toolsOf(twin)];
    const isSigned = element.parent !== undefined || before.includes(DAEDAL);
    return isSigned && before.some((tool, at) => after[at] !== tool);
  });
}
