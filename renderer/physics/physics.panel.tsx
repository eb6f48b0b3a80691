import { lazyPanel } from '../ui/lazy-panel';

export default lazyPanel('Physics', () => import('./content'));
