gui_sources += files(
  'export-commands.c', 'export-job.c', 'export-panel.c', 'live-preview.c', 'target-dialog.c',
  'target-form.c', 'target-list.c', 'target-scope.c',
)
