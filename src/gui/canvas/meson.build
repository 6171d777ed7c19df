gui_sources += files(
  'brush-commands.c', 'canvas-bar.c', 'canvas-input.c', 'canvas-keys.c', 'canvas-mouse.c',
  'canvas-view.c', 'canvas.c', 'clip-type.c', 'clipboard-commands.c', 'ghost.c', 'painting.c',
  'pointer-status.c', 'replace-command.c', 'selection-commands.c', 'tags.c', 'toolbox.c',
)
