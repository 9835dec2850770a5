- id: proctor-policy
  name: Proctor's policy gate
  description: Refuses a commit that weakens the tests. It needs proctor on PATH.
  entry: proctor check --staged --gates policy
  language: system
  pass_filenames: false
  always_run: true
