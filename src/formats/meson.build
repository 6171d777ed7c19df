formats_sources = files(
  'file.c', 'find.c', 'format.c', 'load.c', 'overrides.c', 'path.c', 'read-options.c', 'text.c',
)

subdir('character')
subdir('export')
subdir('foreign')
subdir('ldtk')
subdir('maps')
subdir('picture')
subdir('project')
subdir('saving')
subdir('source')
subdir('ti')
subdir('tiled')

formats_deps = [play, gio, jansson, pixbuf, libpng, expat, zlib, deflate, zstd]
formats = declare_dependency(
  link_with: static_library('tp-formats', formats_sources,
    dependencies: formats_deps, implicit_include_directories: false),
  dependencies: formats_deps)
