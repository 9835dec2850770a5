"""Volume discounts and coupons."""

import re
from dataclasses import dataclass
from datetime import date

COUPON_CODE = re.compile(r"^[A-Z]{4,10}\d{2}$")


@dataclass(frozen=True)
class Coupon:
    code: str
    percent: int
    expires: date
    minimum_spend: int = 0


def volume_percent(quantity: int) -> int:
    """Ten or more of an item get 5% off, and a hundred or more get 12%."""
    if quantity >= 100:
        return 12
    if quantity >= 10:
        return 5
    return 0


def find_coupon(typed: str, coupons: list[Coupon]) -> Coupon | None:
    """Look up a code as a customer typed it."""
    code = typed.strip().upper()
    if not COUPON_CODE.search(code):
        raise ValueError(f"{typed!r} is not a coupon code")
    for coupon in coupons:
        if coupon.code == code:
            return coupon
    return None


def coupon_saving(coupon: Coupon, subtotal: int, today: date) -> int:
    """A coupon is good through the whole of its last day."""
    if today > coupon.expires or subtotal < coupon.minimum_spend:
        return 0
    return subtotal * coupon.percent // 100
