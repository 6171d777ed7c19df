gnome = import('gnome')

# Each part of the window keeps its templates and style sheet in a folder of its own.
ui_resources = []
foreach part : ['character', 'export', 'help', 'import', 'levels', 'play', 'proof', 'shell', 'tiles']
  ui_resources += gnome.compile_resources(part + '-resources', part / 'resources.xml',
    source_dir: part, c_name: 'tp_' + part)
endforeach
subdir('icons')
