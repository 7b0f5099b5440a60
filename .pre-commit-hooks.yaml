- id: irdlvm-verify
  name: irdlvm verify
  description: Verify MLIR files against IRDL dialects. Name the dialects in `args`.
  entry: irdlvm verify
  language: python
  files: \.mlir$
  require_serial: true  # One process loads the dialects once and has its own threads.

- id: irdlvm-lint
  name: irdlvm lint
  description: Find mistakes in IRDL files.
  entry: irdlvm lint
  language: python
  files: \.irdl\.mlir$
  require_serial: true
