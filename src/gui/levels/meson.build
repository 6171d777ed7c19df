gui_sources += files(
  'layer-list.c', 'level-dialogs.c', 'level-list.c', 'miniature.c', 'minimap.c', 'object-dialog.c',
  'object-list.c', 'object-marks.c', 'object-overlay.c', 'overview.c', 'part-list.c',
  'resize-dialog.c', 'screen-picture.c',
)
