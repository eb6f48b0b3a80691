import { readFileSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { contentModel, fits, insertionIndex } from '../../shared/collada/content-model.ts';
import { XmlDocument } from '../../shared/xml/document.ts';
import { elementBytes } from '../../shared/xml/write.ts';
import { canValidate, corpusFiles, schemaErrors } from './schemas.js';

const text = (bytes) => Buffer.from(bytes).toString('latin1');

/** Empties each element and inserts its children again, last first. Tells `visit` of each that the table knows. */
function rebuilt(version, element, visit, above = []) {
  const ancestry = [...above, element.name];
  const model = contentModel(version, ancestry);
  if (!model || element.children.length === 0) return text(elementBytes(element));
  const children = [];
  for (const child of element.children.toReversed()) {
    const siblings = children.map(({ name }) => name);
    children.splice(insertionIndex(version, ancestry, siblings, child.name), 0, child);
  }
  visit(model, element);
  const { source, start, end } = element.startTag;
  const content = children.map((child) => rebuilt(version, child, visit, ancestry)).join('\n');
  return `${text(source.subarray(start, end))}${content}</${element.qualifiedName}>`;
}

describe.skipIf(!canValidate)('the content model (skipped without ../shared or xmllint)', () => {
  test.each([
    ['1.4', '2005/11/COLLADASchema'],
    ['1.5', '2008/03/COLLADASchema'],
  ])(
    'accepts valid %s files, and keeps them valid when it orders their children',
    (version, namespace) => {
      const candidates = corpusFiles(/\.dae$/i)
        .filter((file) => statSync(file).size < 400_000)
        .map((file) => readFileSync(file))
        .filter((bytes) => bytes.includes(namespace));
      const errors = schemaErrors(version, candidates);
      const valid = candidates.filter((_, i) => errors[i].length === 0);
      expect(valid.length).toBeGreaterThan(10);

      const refused = new Set();
      const check = (model, { name, children }) => {
        const names = children.map((child) => child.name);
        if (!fits(model, names)) refused.add(`${name}: ${names}`);
      };
      const reordered = valid.map((bytes) =>
        Buffer.from(rebuilt(version, new XmlDocument('a.dae', bytes).root, check), 'latin1'),
      );
      expect([...refused]).toEqual([]);
      expect(schemaErrors(version, reordered).flat()).toEqual([]);
    },
    300_000,
  );
});
