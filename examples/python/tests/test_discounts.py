from datetime import date

import pytest

from invoicing.discounts import Coupon, coupon_saving, find_coupon, volume_percent

SPRING = Coupon("SPRING25", percent=25, expires=date(2025, 5, 31), minimum_spend=5_000)


@pytest.mark.parametrize(("quantity", "percent"), [(1, 0), (9, 0), (10, 5), (50, 5), (250, 12)])
def test_larger_orders_get_larger_discounts(quantity, percent):
    assert volume_percent(quantity) == percent


def test_a_coupon_is_found_in_any_letter_case():
    assert find_coupon("spring25", [SPRING]) == SPRING


def test_an_unknown_coupon_is_not_found():
    assert find_coupon("WINTER10", [SPRING]) is None


def test_a_malformed_code_is_refused():
    with pytest.raises(ValueError):
        find_coupon("25% off", [SPRING])


def test_a_coupon_takes_off_its_percentage():
    assert coupon_saving(SPRING, 10_000, date(2025, 4, 1)) == 2_500


def test_an_expired_coupon_saves_nothing():
    assert coupon_saving(SPRING, 10_000, date(2025, 7, 1)) == 0


def test_a_coupon_needs_its_minimum_spend():
    assert coupon_saving(SPRING, 4_999, date(2025, 4, 1)) == 0
    assert coupon_saving(SPRING, 5_000, date(2025, 4, 1)) == 1_250
