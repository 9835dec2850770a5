"""Totals a timesheet by client."""

import argparse
import csv
import math
from collections import defaultdict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--client")
    parser.add_argument("--month", default="")
    options = parser.parse_args()

    totals: defaultdict[str, float] = defaultdict(float)
    with open(options.file, newline="", encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            is_wanted = (options.client or row["client"]).lower() == row["client"].lower()
            if is_wanted and row["date"].startswith(options.month):
                totals[row["client"]] += math.ceil(float(row["hours"]) * 4) / 4

    for client, hours in sorted(totals.items()):
        print(f"{client}: {hours:.2f}")
    print(f"Total: {sum(totals.values()):.2f} hours")


if __name__ == "__main__":
    main()
