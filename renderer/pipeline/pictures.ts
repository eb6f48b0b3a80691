import { Peer } from '../../shared/ipc/peer';
import type { EditingChannels, ViewChannels } from '../../shared/ipc/workspace';
import { Session } from '../store/session';
import { Orbit } from '../viewport/camera/orbit';
import { boundsOf } from '../viewport/drawing/bounds';
import { beginFrame, gpuCanvas, gpuReady, isGpuBusy } from '../viewport/drawing/gpu';
import { Picture } from '../viewport/drawing/picture';

const [WIDTH, HEIGHT] = [640, 480];

/** The last trial's result, as a session that nothing edits. */
async function trialOf({ workspace }: Session): Promise<Session> {
  const { port1, port2 } = new MessageChannel();
  const trial = new Session(port1);
  const feed = new Peer<Pick<EditingChannels, 'image'>, ViewChannels>(
    {
      post: (message) => port2.postMessage(message),
      listen: (receive) => (port2.onmessage = ({ data }) => receive(data)),
    },
    { image: (image) => workspace.call('trialImage', image) },
  );
  for (let piece; (piece = await workspace.call('trialScene', null));) await feed.call('update', piece);
  return trial;
}

/** Two pictures from one camera, as data URLs. */
export async function beforeAndAfter(session: Session): Promise<string[]> {
  const trial = await trialOf(session);
  const pictures = [session, trial].map((each) => new Picture(each, () => {}));
  const orbit = new Orbit();
  const urls: string[] = [];
  try {
    trial.animator.setAtRest(session.animator.store.getState().atRest);
    trial.playhead.seek(session.playhead.time);
    trial.onSceneChange((change) => pictures[1].follow(change));
    trial.pose();
    orbit.frame(boundsOf(pictures.flatMap(({ stage }) => stage.all().filter(({ glyph }) => !glyph))), WIDTH / HEIGHT);
    for (const picture of pictures) {
      await picture.loadTextures();
      await gpuReady();
      while (isGpuBusy()) await new Promise(requestAnimationFrame);
      picture.draw(beginFrame(WIDTH, HEIGHT), orbit.camera(WIDTH / HEIGHT, picture.stage.reach));
      const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
      canvas.getContext('2d')?.drawImage(gpuCanvas(), 0, 0);
      urls.push(canvas.toDataURL());
    }
  } finally {
    for (const picture of pictures) picture.release();
    trial.close();
  }
  return urls;
}
