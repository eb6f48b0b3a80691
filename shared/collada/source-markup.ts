import { tag, type Markup, type NumberArray } from '../xml/markup';
import { fragmentUri } from './uri';

/** A new `<source>` of numbers or of names, with one value for each of `params` in each item. */
export function sourceMarkup(
  id: string,
  array: string,
  values: NumberArray | string[],
  params: string[],
  type = Array.isArray(values) ? 'name' : 'float',
): Markup {
  const stride = type === 'float4x4' ? 16 : params.length;
  const tags = params.map((name) => tag('param', { name, type }));
  return stridedSource(id, array, values, stride, tags);
}

/** The same, with `<param>` elements that the caller has made. */
export function stridedSource(
  id: string,
  array: string,
  values: NumberArray | string[],
  stride: number,
  params: Markup[],
): Markup {
  const kind = params[0]?.attributes.type === 'IDREF' ? 'IDREF' : Array.isArray(values) ? 'Name' : 'float';
  return tag('source', { id }, [
    tag(`${kind}_array`, { id: array, count: values.length }, Array.isArray(values) ? values.join(' ') : values),
    tag('technique_common', {}, [
      tag('accessor', { source: fragmentUri(array), count: values.length / stride, stride }, params),
    ]),
  ]);
}
