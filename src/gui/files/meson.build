gui_sources += files(
  'autosave.c', 'exporting.c', 'files.c', 'guard.c', 'map-forms.c', 'new-dialog.c', 'opening.c',
  'recovery-offer.c', 'save-as.c', 'saving.c', 'shelves.c', 'watch.c',
)
