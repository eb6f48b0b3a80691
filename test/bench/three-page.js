import { AmbientLight, Box3, DirectionalLight, PerspectiveCamera, Scene, Sphere, WebGLRenderer } from 'three';
import { ColladaLoader } from 'three/addons/loaders/ColladaLoader.js';

/** What three's own COLLADA example does. The context is made before the clock starts. */
globalThis.openWithThree = async (url, { width, height }) => {
  const renderer = new WebGLRenderer({ antialias: true });
  renderer.setSize(width, height);
  const start = performance.now();
  const { scene: model } = await new ColladaLoader().loadAsync(url);
  const { center, radius } = new Box3().setFromObject(model).getBoundingSphere(new Sphere());
  const camera = new PerspectiveCamera(35, width / height, radius / 100, 10 * radius);
  camera.position.setScalar(2 * radius).add(center);
  camera.lookAt(center);
  renderer.render(new Scene().add(model, new AmbientLight(), new DirectionalLight()), camera);
  return { time: performance.now() - start, calls: renderer.info.render.calls };
};
