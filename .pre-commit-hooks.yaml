- id: osbd-lint
  name: osbd-lint
  description: Lint an Oni mod's sound data. Set `paths` in osbd-lint.toml, or give the paths as `args`.
  entry: osbd-lint --format concise
  language: rust
  # A link can break in a file that did not change, as when its target is deleted.
  pass_filenames: false
  always_run: true
  # For those who set `pass_filenames: true`: only sound data is passed, and in one run.
  files: |
    (?xi)(
      \.(oni|oni-patch|bsl|dat|wav|aif[cf]?|afc|flac|mp3|og[ag])
      | (^|/)(OSBD|BINA|TRAM|DOOR|TRIG|TURR|ONWC|ONCC|ONGS|ONLV)[^/]*\.xml
      | \.(amb|grp|imp)\.xml
      | (^|/)Mod_Info\.cfg
    )$
  require_serial: true
