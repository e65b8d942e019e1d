- id: osbd-lint
  name: osbd-lint
  description: Lint an Oni mod's sound data. Set `paths` in osbd-lint.toml, or give the paths as `args`.
  entry: osbd-lint --format concise
  language: rust
  # A link can break in a file that did not change, as when its target is deleted.
  pass_filenames: false
  always_run: true
