edit_sources += files(
  'layers.c', 'levels.c', 'object-tool.c', 'objects.c', 'resize.c', 'screen.c',
)
