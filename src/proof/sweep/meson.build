proof_sources += files(
  'frame.c', 'guide.c', 'moves.c', 'oracle.c', 'route.c', 'store.c', 'sweep.c',
)
