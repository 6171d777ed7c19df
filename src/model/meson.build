model_sources = files(
  'autotile.c', 'character.c', 'cutting.c', 'device.c', 'error.c', 'grid.c', 'layer.c', 'level.c',
  'limits.c', 'list.c', 'memory.c', 'names.c', 'object.c', 'phrases.c', 'pixels.c', 'platform.c',
  'presets.c', 'project.c', 'rect.c', 'region.c', 'run.c', 'settings.c', 'sheet.c', 'target.c',
  'tile.c',
)

model_deps = [collide, glib, libm]
model = declare_dependency(
  link_with: static_library('tp-model', model_sources,
    dependencies: model_deps, implicit_include_directories: false),
  dependencies: model_deps)
