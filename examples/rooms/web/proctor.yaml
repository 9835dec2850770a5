rooms:
  bundle: help.html
  shell: false
  fixtures:
    ~/members.json: qa/fixtures/members.json
  apps:
    club:
      web: node "$PRODUCT/server.mjs"
  screens:
    members: { app: club, path: /, help: The list of members }
