import { expect, test } from 'vitest';
import { insertionIndex } from '../../../../shared/collada/content-model.ts';

test.each([
  ['1.4', 'node', 'translate instance_geometry node', 'asset', 0],
  ['1.4', 'node', 'asset rotate translate node', 'scale', 3],
  ['1.4', 'node', 'node node extra', 'node', 2],
  ['1.4', 'node', '', 'extra', 0],
  ['1.4', 'asset', 'contributor created modified', 'contributor', 1],
  ['1.4', 'COLLADA', 'asset library_nodes library_images scene', 'library_effects', 3],
  ['1.4', 'perspective', 'yfov znear zfar', 'xfov', 0],
  ['1.4', 'rigid_body technique_common', 'dynamic shape', 'mass', 1],
  ['1.4', 'profile_COMMON technique', 'phong', 'asset', 0],
  ['1.4', 'profile_COMMON technique phong', 'emission transparency', 'diffuse', 1],
  ['1.4', 'attachment', 'translate extra', 'rotate', 2],
  ['1.5', 'attachment', 'translate extra', 'rotate', 1],
  ['1.5', 'library_kinematics_models kinematics_model', 'technique_common', 'asset', 0],
  // Out of order, unknown, or a vendor's own.
  ['1.4', 'node', 'extra translate rotate node', 'scale', 3],
  ['1.4', 'node', 'translate mystery node', 'rotate', 2],
  ['1.4', 'constructor', 'a b', 'asset', 2],
  ['1.4', 'extra technique node', 'extra', 'asset', 1],
])('in %s, <%s> holding "%s" takes <%s> at %i', (version, ancestry, siblings, child, index) => {
  expect(insertionIndex(version, ancestry.split(' '), siblings.split(' ').filter(Boolean), child)).toBe(index);
});
