- id: tilec
  name: tilec
  description: Checks the Tiled maps that a commit changes, and those that use a file that it changes or deletes.
  entry: scripts/pre-commit-hook
  language: script
  always_run: true  # A commit that only deletes has no files to pass.
  require_serial: true  # tilec uses all cores itself.
