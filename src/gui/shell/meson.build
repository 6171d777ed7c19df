gui_sources += files(
  'choosers.c', 'commands.c', 'deferred.c', 'dialogs.c', 'document.c', 'geometry.c',
  'notices.c', 'preferences.c', 'quirks.c', 'style.c', 'widgets.c', 'window.c')
