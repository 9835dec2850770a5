from datetime import date

import pytest

from invoicing.discounts import Coupon


def test_the_total_includes_vat(invoice):
    assert invoice.net == 20_000
    assert invoice.total == 23_800


def test_a_line_is_for_one_item_unless_told_otherwise(invoice):
    invoice.add("Travel", unit_price=4_500)
    assert invoice.net == 24_500


def test_a_bulk_line_is_discounted(invoice):
    invoice.add("Handbook", unit_price=1_000, quantity=20)
    assert invoice.lines[-1].amount == 19_000


def test_a_coupon_changes_the_total(invoice):
    before = invoice.total
    invoice.coupon = Coupon("SPRING25", percent=25, expires=date(2025, 5, 31))
    assert invoice.total != before


def test_a_negative_quantity_is_refused(invoice):
    with pytest.raises(ValueError):
        invoice.add("Refund", unit_price=1_000, quantity=-1)


def test_payment_is_due_in_thirty_days(invoice):
    assert invoice.due == date(2025, 3, 31)


def test_payments_reduce_the_balance(invoice):
    invoice.pay(10_000)
    invoice.pay(3_800)
    assert invoice.balance == 10_000


def test_lines_cannot_be_added_after_a_payment(invoice):
    invoice.pay(5_000)
    with pytest.raises(ValueError):
        invoice.add("Travel", unit_price=4_500)
