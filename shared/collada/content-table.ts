/**
 * The children that COLLADA allows in each element, spelt as in a DTD: a space for a sequence, `|` for a choice, and
 * `?`, `*` and `+`. A key lists the elements that share a model; `parent/name` wins over `name`. Elements that hold
 * text or anything at all are absent, as are the insides of shader profiles, B-rep, kinematics and formulas.
 */
export type ContentTable = Record<string, string>;

const LIBRARIES: Record<string, string> = {
  animations: 'animation',
  animation_clips: 'animation_clip',
  cameras: 'camera',
  controllers: 'controller',
  effects: 'effect',
  force_fields: 'force_field',
  geometries: 'geometry',
  images: 'image',
  lights: 'light',
  materials: 'material',
  nodes: 'node',
  physics_materials: 'physics_material',
  physics_models: 'physics_model',
  physics_scenes: 'physics_scene',
  visual_scenes: 'visual_scene',
};

function libraries(items: Record<string, string>): ContentTable {
  const models = Object.entries(items).map(([name, item]) => [`library_${name}`, `asset? ${item}+ extra*`]);
  const root = `asset (${models.map(([name]) => name).join('|')})* scene? extra*`;
  return { COLLADA: root, ...Object.fromEntries(models) };
}

const TECHNIQUES = 'technique_common technique* extra*';
const MESH = 'source+ vertices (lines|linestrips|polygons|polylist|triangles|trifans|tristrips)* extra*';
const ARRAYS = 'IDREF_array|Name_array|bool_array|float_array|int_array';
const OPTICAL = 'reflective? reflectivity? transparent? transparency? index_of_refraction?';
const SHADINGS = '(constant|lambert|phong|blinn)';
const PROFILES = 'profile_COMMON|profile_CG|profile_GLSL|profile_GLES';
const ATTENUATED = 'color constant_attenuation? linear_attenuation? quadratic_attenuation?';
const SUBSTANCE = '(instance_physics_material|physics_material)?';
const BODY = `dynamic? mass? mass_frame? inertia? ${SUBSTANCE}`;
const FILTERS = 'minfilter? magfilter? mipfilter? border_color?';
const STATES = `wrap_s? wrap_t? wrap_p? ${FILTERS} mip_max_level? mip_min_level? mip_bias? max_anisotropy? extra*`;

const shape = (more: string) =>
  `hollow? mass? density? ${SUBSTANCE} (instance_geometry|plane|box|sphere|cylinder|capsule${more}) (translate|rotate)* extra*`;
const sampler = (wraps: string) => `source ${wraps} ${FILTERS} mipmap_maxlevel? mipmap_bias? extra*`;

const COMMON: ContentTable = {
  extra: 'asset? technique+',
  'instance_animation instance_camera instance_light instance_node instance_visual_scene': 'extra*',
  'instance_force_field instance_physics_material instance_physics_scene instance_rigid_constraint': 'extra*',
  node: 'asset? (lookat|matrix|rotate|scale|skew|translate)* instance_camera* instance_controller* instance_geometry* instance_light* instance_node* node* extra*',
  visual_scene: 'asset? node+ evaluate_scene* extra*',
  instance_geometry: 'bind_material? extra*',
  instance_controller: 'skeleton* bind_material? extra*',
  bind_material: `param* ${TECHNIQUES}`,
  'bind_material/technique_common': 'instance_material+',
  instance_material: 'bind* bind_vertex_input* extra*',

  mesh: MESH,
  convex_mesh: `(${MESH})?`,
  spline: 'source+ control_vertices extra*',
  'source/technique_common': 'accessor',
  accessor: 'param*',
  'vertices control_vertices': 'input+ extra*',
  'lines triangles': 'input* p? extra*',
  'linestrips trifans tristrips': 'input* p* extra*',
  polylist: 'input* vcount? p? extra*',
  polygons: 'input* (p|ph)* extra*',
  ph: 'p h+',

  controller: 'asset? (skin|morph) extra*',
  skin: 'bind_shape_matrix? source source source+ joints vertex_weights extra*',
  morph: 'source source+ targets extra*',
  'joints targets': 'input input+ extra*',
  vertex_weights: 'input input+ vcount? v? extra*',
  animation: 'asset? source* (sampler+ channel+ animation*|animation+) extra*',
  sampler: 'input+',

  camera: 'asset? optics imager? extra*',
  imager: 'technique+ extra*',
  'optics rigid_body instance_rigid_body': TECHNIQUES,
  'optics/technique_common': 'orthographic|perspective',
  orthographic: '(xmag (ymag|aspect_ratio)?|ymag aspect_ratio?) znear zfar',
  perspective: '(xfov (yfov|aspect_ratio)?|yfov aspect_ratio?) znear zfar',
  'light physics_material': `asset? ${TECHNIQUES}`,
  'light/technique_common': 'ambient|directional|point|spot',
  'technique_common/ambient directional': 'color',
  point: ATTENUATED,
  spot: `${ATTENUATED} falloff_angle? falloff_exponent?`,

  material: 'asset? instance_effect extra*',
  instance_effect: 'technique_hint* setparam* extra*',
  constant: `emission? ${OPTICAL}`,
  lambert: `emission? ambient? diffuse? ${OPTICAL}`,
  'phong blinn': `emission? ambient? diffuse? specular? shininess? ${OPTICAL}`,
  'emission ambient diffuse specular reflective transparent': 'color|param|texture',
  'shininess reflectivity transparency index_of_refraction': 'float|param',

  force_field: 'asset? technique+ extra*',
  'physics_material/technique_common': 'dynamic_friction? restitution? static_friction?',
  physics_model: 'asset? rigid_body* rigid_constraint* instance_physics_model* extra*',
  instance_physics_model: 'instance_force_field* instance_rigid_body* instance_rigid_constraint* extra*',
  physics_scene: `asset? instance_force_field* instance_physics_model* ${TECHNIQUES}`,
  'physics_scene/technique_common': 'gravity? time_step?',
  'rigid_body/technique_common': `${BODY} shape+`,
  'instance_rigid_body/technique_common': `angular_velocity? velocity? ${BODY} shape*`,
  mass_frame: '(translate|rotate)+',
  plane: 'equation extra*',
  box: 'half_extents extra*',
  sphere: 'radius extra*',
  'shape/cylinder capsule': 'height radius extra*',
  rigid_constraint: `ref_attachment attachment ${TECHNIQUES}`,
  'rigid_constraint/technique_common': 'enabled? interpenetrate? limits? spring?',
  'technique_common/limits': 'swing_cone_and_twist? linear?',
  'swing_cone_and_twist limits/linear': 'min? max?',
  spring: 'angular? linear?',
  'spring/angular spring/linear': 'stiffness? damping? target_value?',
};

export const COLLADA_1_4: ContentTable = {
  ...COMMON,
  ...libraries(LIBRARIES),
  asset: 'contributor* created keywords? modified revision? subject? title? unit? up_axis?',
  contributor: 'author? authoring_tool? comments? copyright? source_data?',
  scene: 'instance_physics_scene* instance_visual_scene? extra*',
  evaluate_scene: 'render+',
  render: 'layer* instance_effect?',
  geometry: 'asset? (convex_mesh|mesh|spline) extra*',
  source: `asset? (${ARRAYS})? technique_common? technique*`,
  animation_clip: 'asset? instance_animation+ extra*',
  image: 'asset? (data|init_from) extra*',
  effect: `asset? annotate* image* newparam* (${PROFILES})+ extra*`,
  profile_COMMON: 'asset? (image|newparam)* technique extra*',
  'profile_COMMON/technique': `asset? (image|newparam)* ${SHADINGS} extra*`,
  'profile_COMMON/newparam technique/newparam': 'semantic? (float|float2|float3|float4|surface|sampler2D)',
  surface:
    '(init_as_null|init_as_target|init_cube|init_volume|init_planar|init_from+)? format? format_hint? (size|viewport_ratio)? mip_levels? mipmap_generate? extra*',
  format_hint: 'channels range precision? option* extra*',
  sampler1D: sampler('wrap_s?'),
  'sampler2D samplerRECT': sampler('wrap_s? wrap_t?'),
  'sampler3D samplerCUBE': sampler('wrap_s? wrap_t? wrap_p?'),
  samplerDEPTH: 'source wrap_s? wrap_t? minfilter? magfilter? extra*',
  texture: 'extra?',
  shape: shape('|tapered_cylinder|tapered_capsule'),
  'tapered_cylinder tapered_capsule': 'height radius1 radius2 extra*',
  'ref_attachment attachment': '(translate|rotate|extra)*',
};

export const COLLADA_1_5: ContentTable = {
  ...COMMON,
  ...libraries({
    ...LIBRARIES,
    articulated_systems: 'articulated_system',
    formulas: 'formula',
    joints: 'joint',
    kinematics_models: 'kinematics_model',
    kinematics_scenes: 'kinematics_scene',
  }),
  asset: 'contributor* coverage? created keywords? modified revision? subject? title? unit? up_axis? extra*',
  contributor: 'author? author_email? author_website? authoring_tool? comments? copyright? source_data?',
  coverage: 'geographic_location?',
  geographic_location: 'longitude latitude altitude',
  scene: 'instance_physics_scene* instance_visual_scene? instance_kinematics_scene* extra*',
  evaluate_scene: 'asset? render* extra*',
  render: 'layer* instance_material? extra*',
  'render/instance_material': 'technique_override? bind* extra*',
  geometry: 'asset? (convex_mesh|mesh|spline|brep) extra*',
  source: `asset? (${ARRAYS}|SIDREF_array|token_array)? technique_common? technique*`,
  animation_clip: 'asset? instance_animation+ instance_formula* extra*',
  image: 'asset? renderable? (init_from|create_2d|create_3d|create_cube)? extra*',
  init_from: 'ref|hex',
  effect: `asset? annotate* newparam* (${PROFILES}|profile_GLES2|profile_BRIDGE)+ extra*`,
  profile_COMMON: 'asset? newparam* technique extra*',
  'profile_COMMON/technique': `asset? ${SHADINGS} extra*`,
  'profile_COMMON/newparam': 'semantic? (float|float2|float3|float4|sampler2D)',
  'sampler1D sampler2D sampler3D samplerCUBE samplerRECT samplerDEPTH': `instance_image? ${STATES}`,
  sampler_states: STATES,
  'texture instance_image': 'extra*',
  shape: shape(''),
  'ref_attachment attachment': '(translate|rotate)* extra*',
  articulated_system: 'asset? (kinematics|motion) extra*',
  formula: 'newparam* target technique_common technique*',
  joint: '(prismatic|revolute)+ extra*',
  kinematics_model: `asset? ${TECHNIQUES}`,
  kinematics_scene: 'asset? instance_kinematics_model* instance_articulated_system* extra*',
};
