export interface Token {
  kind: 'comment' | 'tag' | 'attribute' | 'value' | 'text';
  text: string;
}

const MARKUP = /(<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<(?:"[^<"]*"|'[^<']*'|[^<>])*>?)/;
const IN_TAG = /^<[/?]?[^\s/>]*|[/?]?>$|"[^"]*"|'[^']*'|[^"'/?>]+|[^]/g;

function* tokensOf(xml: string): Iterable<Token> {
  for (const piece of xml.split(MARKUP)) {
    if (piece.startsWith('<!--')) yield { kind: 'comment', text: piece };
    else if (!piece.startsWith('<') || piece.startsWith('<![')) yield { kind: 'text', text: piece };
    else {
      for (const [text] of piece.matchAll(IN_TAG)) {
        yield { kind: /^["']/.test(text) ? 'value' : /^<|>$/.test(text) ? 'tag' : 'attribute', text };
      }
    }
  }
}

/** The text line by line, in pieces to colour. It never fails, for the text may have been cut anywhere. */
export function colorXml(xml: string): Token[][] {
  const lines: Token[][] = [[]];
  for (const { kind, text } of tokensOf(xml)) {
    text.split(/\r\n?|\n/).forEach((part, index) => {
      if (index > 0) lines.push([]);
      if (part) lines[lines.length - 1].push({ kind, text: part });
    });
  }
  return lines;
}
