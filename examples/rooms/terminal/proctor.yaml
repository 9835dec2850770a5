rooms:
  bundle: MANUAL.md
  shell: false
  fixtures:
    ~/chores.txt: qa/fixtures/chores.txt
  apps:
    chores:
      terminal: python3 "$PRODUCT/chores.py"
      rows: 12
      columns: 60
  evidence:
    list:
      run: cat ~/chores.txt
      help: The saved list. A chore that is done starts with [x].
