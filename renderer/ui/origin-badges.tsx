import { Link } from 'lucide-react';
import { Badge } from './badge';

export function OwnerBadge({ owner }: { owner: string }) {
  return (
    <Badge tone={owner === 'Daedal' ? 'accent' : undefined} title={`Owned by ${owner}`}>
      {owner}
    </Badge>
  );
}

export function ReferenceBadge({ file }: { file: string }) {
  return <Badge icon={Link} tone="info" title={`Referenced from ${file}`} />;
}
