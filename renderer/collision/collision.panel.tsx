import { lazyPanel } from '../ui/lazy-panel';

export default lazyPanel('Collision', () => import('./collision'));
