import { readPipeline } from '../../shared/conditioners/pipeline';
import type { optionsOf, PipelineStep } from '../../shared/edits/condition';
import { InputError } from '../../shared/errors';
import { readSnapshot } from '../files/read';

export async function openPipeline(path: string, check?: typeof optionsOf): Promise<PipelineStep[]> {
  const { pieces } = await readSnapshot(path);
  try {
    return readPipeline(Buffer.concat(pieces).toString(), check);
  } catch (error) {
    throw error instanceof InputError ? error.in(path) : error;
  }
}
