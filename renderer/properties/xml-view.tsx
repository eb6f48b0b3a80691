import { memo } from 'react';
import { colorXml } from './xml-tokens';

export const XmlView = memo(function XmlView({ xml, line }: { xml: string; line: number }) {
  return (
    <pre className="properties-xml" tabIndex={0} role="region" aria-label="XML text">
      {colorXml(xml).map((tokens, index) => (
        <div key={index} data-line={line + index}>
          {tokens.map(({ kind, text }, at) => (
            <span key={at} className={kind}>
              {text}
            </span>
          ))}
        </div>
      ))}
    </pre>
  );
});
