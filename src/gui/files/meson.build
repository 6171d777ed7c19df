gui_sources += files(
  'application.c', 'autosave.c', 'background.c', 'exporting.c', 'files.c',
  'forms.c', 'guard.c', 'main.c', 'new-dialog.c', 'opening.c', 'recovery-offer.c', 'save-as.c',
  'saving.c', 'shelves.c', 'watch.c', 'wording.c',
)
