gui_sources += files(
  'arc-overlay.c', 'fields.c', 'figure-overlay.c', 'game-keys.c', 'physics-panel.c',
  'platform-bar.c', 'platform-overlay.c', 'platform-tool.c', 'play-controls.c', 'play-overlays.c',
  'play-status.c', 'playback.c', 'runs-menu.c', 'scrubber.c', 'timeline.c', 'trail-overlay.c',
  'why-panel.c',
)
