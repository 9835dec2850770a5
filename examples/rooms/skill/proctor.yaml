rooms:
  skill: timesheet
  fixtures:
    hours.csv: qa/fixtures/hours.csv
