"""A list of chores in a terminal."""

import curses
from pathlib import Path

FILE = Path.home() / "chores.txt"
OPEN, DONE = "[ ] ", "[x] "


def draw(screen: curses.window, chores: list[str], chosen: int) -> None:
    screen.erase()
    screen.addstr(0, 0, f"Chores ({len(chores)})", curses.A_BOLD)
    for row, chore in enumerate(chores):
        screen.addstr(row + 2, 0, chore, curses.A_REVERSE if row == chosen else curses.A_NORMAL)


def main(screen: curses.window) -> None:
    chores = FILE.read_text().splitlines() if FILE.exists() else []
    chosen = 0
    while True:
        draw(screen, chores, chosen)
        key = screen.getkey()
        if key == "q":
            return
        if key == "x" and chores:
            box = OPEN if chores[chosen].startswith(DONE) else DONE
            chores[chosen] = box + chores[chosen][len(box) :]
        if key == "d" and chores:
            del chores[chosen]
        step = {"KEY_UP": -1, "KEY_DOWN": 1}.get(key, 0)
        chosen = max(0, min(chosen + step, len(chores) - 1))
        FILE.write_text("".join(f"{chore}\n" for chore in chores))


if __name__ == "__main__":
    curses.wrapper(main)
