// `make api` writes this from include/farwold. Do not edit it.
import * as layout from "./layout.js";

export const MAX_COORDINATE = 1e12;
export const MIN_STEP = 0.00390625;
export const MAX_DENSITY = 4;
export const DEFAULT_RAY_LENGTH = 10000;
export const MAX_RAY_LENGTH = 100000;
export const DEFAULT_WITHIN = 8192;
export const DEFAULT_RING_WITHIN = 1000000;
export const MAX_EDIT_REACH = 1024;
export const EDIT_REGION_SIDE = 256;
export const MESH_NO_TILE = 65535;

export const STATUS = {
  ok: 0,
  argument: 1,
  recipe: 2,
  range: 3,
  memory: 4,
  not_found: 5,
  unsupported: 6,
  cancelled: 7,
  unsatisfied: 8,
  damaged: 9,
  other_world: 10,
} as const;

export const SYNTAX_TYPE = {
  null: 0,
  boolean: 1,
  number: 2,
  string: 3,
  array: 4,
  object: 5,
} as const;

export const ISA = {
  best: 0,
  scalar: 1,
  sse2: 2,
  avx2: 3,
  avx512: 4,
  neon: 5,
  wasm: 6,
} as const;

export const KIND = {
  biome: 1,
  trait: 2,
  input: 3,
  tile: 4,
  resource: 5,
  structure: 6,
  item: 7,
  event: 8,
  spawn: 9,
  segment: 10,
  river: 11,
  channel: 12,
  material: 13,
  road: 14,
  cave: 15,
} as const;

export const ENTRY_FLAGS = {
  holds_biomes: 1,
  weighted: 2,
  supplied: 4,
  holds_tiles: 8,
  overlay: 16,
  solid: 32,
  crafted: 64,
  downfall: 128,
  future: 256,
  empty: 512,
  holds_materials: 1024,
  locked: 2048,
  settlement: 4096,
  building: 8192,
  landmark: 16384,
  on_shore: 32768,
  liquid: 65536,
  volumetric: 131072,
  dry_ground: 262144,
  water_tile: 524288,
} as const;

export const ROLE = {
  ingredient: 0,
  tool: 1,
  yield: 2,
  tile: 3,
} as const;

export const TYPE = {
  f32: 0,
  f64: 1,
  u8: 2,
  u16: 3,
  i32: 4,
} as const;

export const GRID_FLAGS = {
  approximate: 1,
  sketch: 2,
} as const;

export const MAY = {
  hold_rock: 1,
  hold_air: 2,
  hold_water: 4,
  hold_caves: 8,
} as const;

export const RAY_FLAGS = {
  through_water: 1,
} as const;

export const HIT_TYPE = {
  nothing: 0,
  ground: 1,
  water: 2,
} as const;

export const AREA_FLAGS = {
  anchored: 1,
} as const;

export const DETAIL_TYPE = {
  container: 0,
  loot: 1,
  fragment: 2,
  bearing: 3,
  shaft: 4,
  point: 5,
  outlet: 6,
  door: 7,
  end: 8,
  bridge: 9,
} as const;

export const OUTLET = {
  river: 0,
  sea: 1,
  lake: 2,
} as const;

export const QUEST_FLAGS = {
  one_level: 1,
} as const;

export const RATING = {
  absent: 0,
  scarce: 1,
  common: 2,
  abundant: 3,
} as const;

export const EDIT_TYPE = {
  raise: 1,
  level: 2,
  dig: 3,
  fill: 4,
  tile: 5,
  ground_tile: 6,
  material: 7,
  remove: 8,
} as const;

export const STRETCH_FLAGS = {
  unrolled: 1,
  surface: 2,
} as const;

export const ACTION = {
  drop: 0,
  cancel: 1,
  build: 2,
  show: 3,
} as const;

export const AXES = {
  world: 0,
  gltf: 1,
  godot: 2,
  unity: 3,
  unreal: 4,
} as const;

export const MESHER_OPTIONS_FLAGS = {
  exact: 1,
  skirts: 2,
  caves: 4,
  blocks: 8,
} as const;

export const error = layout.struct({
  status: layout.choice(STATUS),
  line: layout.u32,
  column: layout.u32,
  path: layout.chars(244),
  cause: layout.chars(512),
  message: layout.chars(1280),
});

export const allocator = layout.struct({
  allocate: layout.pointer,
  release: layout.pointer,
  user: layout.pointer,
});

export const recipeOptions = layout.sized({
  fileName: layout.pointer,
  allocator: layout.pointer,
  report: layout.pointer,
  reportUser: layout.pointer,
  previous: layout.pointer,
});

export const syntaxNode = layout.struct({
  type: layout.choice(SYNTAX_TYPE),
  start: layout.u32,
  end: layout.u32,
  keyStart: layout.u32,
  comma: layout.u32,
  number: layout.f64,
  key: layout.pointer,
  text: layout.pointer,
  first: layout.pointer,
  next: layout.pointer,
});

export const trait = layout.sized({
  name: layout.pointer,
  value: layout.f64,
});

export const raster = layout.sized({
  columns: layout.u32,
  rows: layout.u32,
  name: layout.pointer,
  values: layout.pointer,
});

export const worldOptions = layout.sized({
  isa: layout.choice(ISA),
  traitCount: layout.u32,
  rasterCount: layout.u32,
  traits: layout.pointer,
  rasters: layout.pointer,
  allocator: layout.pointer,
});

export const worldInfo = layout.sized({
  isa: layout.choice(ISA),
  seed: layout.u64,
  fingerprint: layout.u64,
  name: layout.text,
  description: layout.text,
  amplitude: layout.f64,
  seaLevel: layout.f64,
  blendRadius: layout.f64,
  levels: layout.u32,
  surveyRadius: layout.f64,
  largestScale: layout.f64,
  circumference: layout.f64,
  riverSpacing: layout.f64,
  riverValley: layout.f64,
  landformSpacing: layout.f64,
  smallestPatch: layout.f64,
});

export const entry = layout.sized({
  flags: layout.u32,
  line: layout.u32,
  column: layout.u32,
  color: layout.u32,
  propertyCount: layout.u32,
  name: layout.text,
  value: layout.f64,
  minimum: layout.f64,
  maximum: layout.f64,
  area: layout.array(layout.f64, 4),
  text: layout.text,
  linkCount: layout.u32,
});

export const property = layout.sized({
  name: layout.text,
  text: layout.pointer,
  number: layout.f64,
});

export const link = layout.sized({
  role: layout.choice(ROLE),
  index: layout.u32,
  count: layout.u32,
});

export const contextOptions = layout.sized({
  cacheBytes: layout.count,
  allocator: layout.pointer,
});

export const output = layout.sized({
  channel: layout.u32,
  type: layout.choice(TYPE),
  sampleStride: layout.u32,
  rowStride: layout.count,
  capacity: layout.count,
  data: layout.pointer,
});

export const grid = layout.sized({
  flags: layout.u32,
  x: layout.f64,
  y: layout.f64,
  step: layout.f64,
  columns: layout.u32,
  rows: layout.u32,
  firstColumn: layout.offset,
  firstRow: layout.offset,
  level: layout.u32,
});

export const points = layout.sized({
  count: layout.u32,
  xy: layout.pointer,
  level: layout.u32,
});

export const volume = layout.sized({
  columns: layout.u32,
  rows: layout.u32,
  slices: layout.u32,
  x: layout.f64,
  y: layout.f64,
  z: layout.f64,
  step: layout.f64,
  firstColumn: layout.offset,
  firstRow: layout.offset,
  firstSlice: layout.offset,
});

export const ray = layout.sized({
  flags: layout.u32,
  origin: layout.array(layout.f64, 3),
  direction: layout.array(layout.f64, 3),
  length: layout.f64,
});

export const rayHit = layout.sized({
  type: layout.choice(HIT_TYPE),
  distance: layout.f64,
  position: layout.array(layout.f64, 3),
  normal: layout.array(layout.f64, 3),
});

export const feature = layout.sized({
  kind: layout.choice(KIND),
  index: layout.u32,
  level: layout.u32,
  id: layout.id,
  x: layout.f64,
  y: layout.f64,
  bounds: layout.array(layout.f64, 4),
  height: layout.f32,
  depth: layout.f32,
  rotation: layout.f32,
  scale: layout.f32,
  variant: layout.u32,
  templateRotation: layout.f64,
  templateMirrored: layout.u32,
});

export const list = layout.sized({
  elementSize: layout.u32,
  elements: layout.pointer,
  capacity: layout.count,
  count: layout.count,
});

export const area = layout.sized({
  flags: layout.u32,
  kind: layout.choice(KIND),
  level: layout.u32,
  x: layout.f64,
  y: layout.f64,
  width: layout.f64,
  height: layout.f64,
  proceed: layout.pointer,
  proceedUser: layout.pointer,
});

export const detail = layout.sized({
  type: layout.choice(DETAIL_TYPE),
  index: layout.u32,
  count: layout.u32,
  x: layout.f64,
  y: layout.f64,
  target: layout.id,
  text: layout.text,
  height: layout.f64,
  width: layout.f64,
  flow: layout.f64,
  degrees: layout.f64,
});

export const quest = layout.sized({
  flags: layout.u32,
  name: layout.pointer,
  x: layout.f64,
  y: layout.f64,
  within: layout.f64,
  level: layout.u32,
  proceed: layout.pointer,
  proceedUser: layout.pointer,
});

export const tally = layout.sized({
  kind: layout.choice(KIND),
  index: layout.u32,
  rating: layout.choice(RATING),
  count: layout.count,
  withinReach: layout.u32,
  lacks: layout.u32,
});

export const surveyOptions = layout.sized({
  radius: layout.f64,
  proceed: layout.pointer,
  proceedUser: layout.pointer,
});

export const seedSearch = layout.sized({
  where: layout.pointer,
  firstSeed: layout.u64,
  seedCount: layout.count,
  radius: layout.f64,
  worldOptions: layout.pointer,
  proceed: layout.pointer,
  proceedUser: layout.pointer,
});

export const editsOptions = layout.sized({
  allocator: layout.pointer,
});

export const edit = layout.sized({
  type: layout.choice(EDIT_TYPE),
  x: layout.f64,
  y: layout.f64,
  z: layout.f64,
  radius: layout.f64,
  halfSize: layout.array(layout.f64, 3),
  falloff: layout.f64,
  height: layout.f64,
  index: layout.u32,
  level: layout.u32,
  id: layout.id,
});

export const editRegion = layout.sized({
  count: layout.u32,
  column: layout.offset,
  row: layout.offset,
});

export const pose = layout.sized({
  x: layout.f64,
  altitude: layout.f64,
  position: layout.array(layout.f64, 2),
  up: layout.array(layout.f64, 2),
  normal: layout.array(layout.f64, 2),
  height: layout.f64,
});

export const stretch = layout.sized({
  flags: layout.u32,
  x: layout.f64,
  length: layout.f64,
  tolerance: layout.f64,
  proceed: layout.pointer,
  proceedUser: layout.pointer,
});

export const vertex = layout.sized({
  x: layout.f64,
  altitude: layout.f64,
  position: layout.array(layout.f64, 2),
  line: layout.u32,
});

export const plannerOptions = layout.sized({
  quads: layout.u32,
  step: layout.f64,
  horizon: layout.f64,
  detail: layout.f64,
  morphSeconds: layout.f64,
  budgetBytes: layout.count,
  chunkBytes: layout.count,
  jobs: layout.u32,
  allocator: layout.pointer,
});

export const viewer = layout.sized({
  x: layout.f64,
  y: layout.f64,
  altitude: layout.f64,
});

export const chunk = layout.sized({
  action: layout.choice(ACTION),
  slot: layout.u32,
  lod: layout.u32,
  columns: layout.u32,
  rows: layout.u32,
  firstColumn: layout.offset,
  firstRow: layout.offset,
  step: layout.f64,
  morph: layout.array(layout.f32, 4),
});

export const plannerInfo = layout.sized({
  jobs: layout.u32,
  bytes: layout.count,
  isSettled: layout.u32,
  isShort: layout.u32,
});

export const mesherOptions = layout.sized({
  flags: layout.u32,
  quads: layout.u32,
  axes: layout.choice(AXES),
  nearStep: layout.f64,
  origin: layout.array(layout.f64, 2),
  allocator: layout.pointer,
});

export const mesherInfo = layout.sized({
  quads: layout.u32,
  vertexCapacity: layout.u32,
  indexCapacity: layout.u32,
  weightKind: layout.choice(KIND),
  weightCount: layout.u32,
});

export const instance = layout.sized({
  kind: layout.choice(KIND),
  index: layout.u32,
  variant: layout.u32,
  id: layout.id,
  position: layout.array(layout.f32, 3),
  parentHeight: layout.f32,
  rotation: layout.f32,
  scale: layout.f32,
  templateRotation: layout.f32,
  templateMirrored: layout.u32,
});

export const mesh = layout.sized({
  vertexCapacity: layout.u32,
  indexCapacity: layout.u32,
  vertexCount: layout.u32,
  indexCount: layout.u32,
  waterVertexCount: layout.u32,
  waterIndexCount: layout.u32,
  positions: layout.pointer,
  normals: layout.pointer,
  weights: layout.pointer,
  colors: layout.pointer,
  indices: layout.pointer,
  heights: layout.pointer,
  parentHeights: layout.pointer,
  parentNormals: layout.pointer,
  parentWeights: layout.pointer,
  parentColors: layout.pointer,
  waterPositions: layout.pointer,
  waterDepths: layout.pointer,
  waterFlows: layout.pointer,
  waterParentHeights: layout.pointer,
  waterIndices: layout.pointer,
  instances: layout.pointer,
  proceed: layout.pointer,
  proceedUser: layout.pointer,
  tiles: layout.pointer,
  waterDaylights: layout.pointer,
});

export interface Functions {
  fwl_version(): number;
  fwl_recipe_parse(
    text: number,
    bytes: bigint,
    options: number,
    recipe: number,
    error: number,
  ): number;
  fwl_recipe_destroy(recipe: number): void;
  fwl_recipe_schema(buffer: number, capacity: bigint): bigint;
  fwl_syntax_parse(
    text: number,
    bytes: bigint,
    options: number,
    root: number,
    error: number,
  ): number;
  fwl_syntax_destroy(root: number): void;
  fwl_next_character(text: number): number;
  fwl_nearer_name(typed: number, nearest: number, candidate: number): number;
  fwl_isa_name(isa: number): number;
  fwl_isa_supported(isa: number): number;
  fwl_seed_from_text(text: number): bigint;
  fwl_world_create(
    recipe: number,
    seed: bigint,
    options: number,
    world: number,
    error: number,
  ): number;
  fwl_world_destroy(world: number): void;
  fwl_world_get_info(world: number, info: number, error: number): number;
  fwl_world_count(world: number, kind: number): number;
  fwl_world_get_entry(
    world: number,
    kind: number,
    index: number,
    entry: number,
    error: number,
  ): number;
  fwl_world_find(world: number, kind: number, name: number, index: number, error: number): number;
  fwl_world_get_property(
    world: number,
    kind: number,
    index: number,
    nth: number,
    property: number,
    error: number,
  ): number;
  fwl_world_get_link(
    world: number,
    kind: number,
    index: number,
    nth: number,
    link: number,
    error: number,
  ): number;
  fwl_context_create(world: number, options: number, context: number, error: number): number;
  fwl_context_destroy(context: number): void;
  fwl_fill_grid(
    context: number,
    grid: number,
    outputs: number,
    outputCount: number,
    error: number,
  ): number;
  fwl_fill_points(
    context: number,
    points: number,
    outputs: number,
    outputCount: number,
    error: number,
  ): number;
  fwl_fill_volume(
    context: number,
    volume: number,
    outputs: number,
    outputCount: number,
    error: number,
  ): number;
  fwl_classify_volume(context: number, volume: number, contents: number, error: number): number;
  fwl_raycast(context: number, rays: number, count: number, hits: number, error: number): number;
  fwl_list_features(context: number, area: number, features: number, error: number): number;
  fwl_describe(
    context: number,
    id: number,
    feature: number,
    details: number,
    error: number,
  ): number;
  fwl_locate(context: number, quest: number, found: number, error: number): number;
  fwl_survey(context: number, options: number, tallies: number, error: number): number;
  fwl_search(recipe: number, search: number, seeds: number, error: number): number;
  fwl_edits_create(world: number, options: number, edits: number, error: number): number;
  fwl_edits_copy(edits: number, copy: number, error: number): number;
  fwl_edits_destroy(edits: number): void;
  fwl_context_set_edits(context: number, edits: number, error: number): number;
  fwl_edits_add(
    edits: number,
    context: number,
    edit: number,
    changed: number,
    error: number,
  ): number;
  fwl_edits_list_regions(edits: number, since: number, regions: number, error: number): number;
  fwl_edits_save(
    edits: number,
    region: number,
    buffer: number,
    capacity: bigint,
    bytes: number,
    error: number,
  ): number;
  fwl_edits_load(
    edits: number,
    data: number,
    bytes: bigint,
    changed: number,
    error: number,
  ): number;
  fwl_edits_unload(edits: number, region: number, error: number): number;
  fwl_ring_to_plane(
    context: number,
    x: number,
    altitude: number,
    pose: number,
    error: number,
  ): number;
  fwl_ring_from_plane(
    context: number,
    planeX: number,
    planeY: number,
    pose: number,
    error: number,
  ): number;
  fwl_ring_outline(context: number, stretch: number, vertices: number, error: number): number;
  fwl_planner_create(options: number, planner: number, error: number): number;
  fwl_planner_destroy(planner: number): void;
  fwl_planner_slots(planner: number): number;
  fwl_planner_update(
    planner: number,
    viewers: number,
    viewerCount: number,
    seconds: number,
    chunks: number,
    error: number,
  ): number;
  fwl_planner_finish(planner: number, slot: number, bytes: bigint, error: number): number;
  fwl_planner_refresh(planner: number, region: number, error: number): number;
  fwl_planner_get_info(planner: number, info: number, error: number): number;
  fwl_mesher_create(world: number, options: number, mesher: number, error: number): number;
  fwl_mesher_destroy(mesher: number): void;
  fwl_mesher_get_info(mesher: number, info: number, error: number): number;
  fwl_mesh_chunk(
    mesher: number,
    context: number,
    chunk: number,
    mesh: number,
    error: number,
  ): number;
  fwl_mesh_volume(
    mesher: number,
    context: number,
    volume: number,
    mesh: number,
    error: number,
  ): number;
}
