import { inWords } from '../collada/asset';
import { frameOf, UP_AXES } from '../collada/frame';
import { TEXT_FIELDS } from '../edits/set-metadata';
import { nameOfUnit, UNITS } from '../lengths';
import type { XmlElement } from '../xml/element';
import { fact } from './section';
import type { Field, Section, TextField } from './types';

const CONTRIBUTOR_LABELS: Record<string, string> = { authoring_tool: 'Tool', source_data: 'Source' };

/** The `<asset>` of a document or of one of its assets. */
export function metadataSection(element: XmlElement): Section {
  const asset = element.child('asset');
  const isDocument = !element.parent;
  const editable = (
    field: 'unit' | 'up_axis' | (typeof TEXT_FIELDS)[number],
    value: string,
    options?: string[],
  ): TextField => ({
    kind: 'text',
    label: inWords(field),
    edit: { kind: 'setMetadata', element: element.key, field, value },
    options,
  });
  const { unit, meter, upAxis } = frameOf(element);
  const unitName = nameOfUnit(meter) ?? `${unit} (${meter} m)`;
  const contributors = asset?.all('contributor').flatMap((contributor) => contributor.children) ?? [];
  const fields: Field[] = [
    ...(isDocument
      ? [
          fact('Format', `COLLADA ${element.attribute('version') ?? ''}, ${element.document.encoding.name}`),
          editable('unit', unitName, [...new Set([...Object.keys(UNITS), unitName])]),
          editable('up_axis', upAxis, [...UP_AXES]),
        ]
      : [...(element.id ? [fact('Id', element.id)] : []), fact('Unit and up', `${unitName}, ${upAxis[0]}`)]),
    ...contributors.flatMap(({ name, text }) => (text ? fact(CONTRIBUTOR_LABELS[name] ?? inWords(name), text) : [])),
    ...['created', 'modified'].flatMap((name) =>
      asset?.child(name) ? fact(inWords(name), asset.child(name)?.text ?? '') : [],
    ),
    ...(element.name === 'visual_scene'
      ? []
      : TEXT_FIELDS.map((field) => editable(field, asset?.child(field)?.text ?? ''))),
  ];
  return { title: 'Asset', folded: !isDocument, fields };
}
