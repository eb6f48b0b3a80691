import { startEditor } from './app/editor';
import { allowSoftwareGraphics } from './app/graphics';
import { registerScheme } from './app/scheme';

registerScheme();
allowSoftwareGraphics();
void startEditor();
