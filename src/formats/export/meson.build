formats_sources += files(
  'art.c', 'assembly.c', 'binary.c', 'c-library.c', 'c-lookup.c', 'c.c', 'code.c', 'csv.c',
  'data.c', 'export.c', 'lua.c', 'module.c', 'names.c', 'output.c', 'parts.c', 'python.c',
  'registry.c', 'stamp.c', 'table.c', 'targets.c', 'z80-lookup.c',
)
