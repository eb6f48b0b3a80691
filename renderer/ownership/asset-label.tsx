import { inWords } from '../../shared/collada/asset';

/** An asset's kind and name. One that has only an id goes by its user's name, and its id is in the tooltip. */
export function AssetLabel({
  asset: { kind, name, usedBy },
}: {
  asset: { kind: string; name: string; usedBy?: string };
}) {
  return (
    <>
      <span className="ui-clip ui-dim asset-kind">{inWords(kind)}</span>
      <span className="ui-clip" title={usedBy ? `${usedBy} (id ${name})` : name}>
        {usedBy ?? name}
      </span>
    </>
  );
}
