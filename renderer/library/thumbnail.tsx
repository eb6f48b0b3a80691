import { Box, File, FileAudio, Image } from 'lucide-react';
import { useEffect, useState } from 'react';
import { hasModelName } from '../../shared/formats/extensions';
import { hasImageName } from '../../shared/formats/image-file';
import { ask } from './store';

const MOST_KEPT = 2000;
/** A tile that is scrolled past in less asks for nothing. */
export const DWELL_MS = 40;

/** By hash, the least recently fetched first. */
const urls = new Map<string, string>();

async function fetchPicture(hash: string): Promise<void> {
  const bytes = (await ask('picture', hash)) as Uint8Array<ArrayBuffer>;
  if (urls.has(hash)) return;
  urls.set(hash, URL.createObjectURL(new Blob([bytes], { type: 'image/png' })));
  if (urls.size <= MOST_KEPT) return;
  const [[oldest, url]] = urls;
  urls.delete(oldest);
  URL.revokeObjectURL(url);
}

const iconOf = (path: string) =>
  hasImageName(path) ? Image : hasModelName(path) ? Box : /\.(wav|ogg|mp3|flac)$/i.test(path) ? FileAudio : File;

export function Thumbnail({ path, hash }: { path: string; hash: string | null }) {
  const [, setFetched] = useState<string>();
  const url = hash ? urls.get(hash) : undefined;
  useEffect(() => {
    if (!hash || url) return;
    const show = () => setFetched(urls.get(hash));
    // Without its picture, the icon stays.
    const timer = setTimeout(() => fetchPicture(hash).then(show, () => {}), DWELL_MS);
    return () => clearTimeout(timer);
  }, [hash, url]);
  const Icon = iconOf(path);
  return (
    <span className="library-thumbnail">
      {url ? <img src={url} alt="" draggable={false} /> : <Icon strokeWidth={1} aria-hidden />}
    </span>
  );
}
