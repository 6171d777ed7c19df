gui_sources += files(
  'proof-job.c', 'proof-panel.c', 'proof-status.c', 'prover.c', 'reach-overlay.c', 'way-overlay.c',
)
