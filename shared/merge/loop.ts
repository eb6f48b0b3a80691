import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { unitsOf } from './unit-tree';

const isNode = ({ name }: XmlElement) => name === 'node';

function shownIn({ children, document }: XmlElement): XmlElement[] {
  return children.flatMap((child) => {
    const url = child.name === 'instance_node' ? child.attribute('url') : undefined;
    return url?.[0] === '#' ? document.withId(url.slice(1)).filter(isNode) : isNode(child) ? child : [];
  });
}

/** Nodes that show each other without end, through their instances. */
export function instanceLoop(document: XmlDocument): XmlElement[] | undefined {
  const done = new Set<XmlElement>();
  for (const start of unitsOf(document).filter((unit) => isNode(unit) && unit.child('instance_node'))) {
    const path = new Map([[start, shownIn(start)]]);
    for (const stack = [start]; stack.length;) {
      const node = stack[stack.length - 1];
      const next = path.get(node)?.pop();
      if (next && path.has(next)) return stack.slice(stack.indexOf(next));
      if (!next) {
        done.add(node);
        path.delete(node);
        stack.pop();
      } else if (!done.has(next)) {
        path.set(next, shownIn(next));
        stack.push(next);
      }
    }
  }
  return undefined;
}
