# The whole mod is checked, since a change to one file can break a reference in another.
- id: modfile-validate
  name: modfile validate
  description: Checks the mod with the modfile on the PATH.
  entry: modfile validate
  args: [.]
  language: system
  pass_filenames: false
  always_run: true
