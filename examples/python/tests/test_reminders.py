from datetime import date

from invoicing.reminders import days_overdue, late_fee, reminder


def test_days_overdue_count_from_the_due_date(invoice):
    assert days_overdue(invoice, date(2025, 3, 15)) == 0
    assert days_overdue(invoice, date(2025, 4, 10)) == 10


def test_a_paid_invoice_is_never_overdue(invoice):
    invoice.pay(invoice.total)
    assert days_overdue(invoice, date(2025, 12, 1)) == 0


def test_there_is_no_fee_in_the_grace_period(invoice):
    assert late_fee(invoice, date(2025, 4, 3)) == 0


def test_the_fee_grows_each_week(invoice):
    assert late_fee(invoice, date(2025, 4, 14)) == 500
    assert late_fee(invoice, date(2025, 4, 23)) == 750


def test_no_reminder_is_sent_before_the_due_date(invoice):
    assert reminder(invoice, date(2025, 3, 15)) is None


def test_a_reminder_addresses_the_customer(invoice):
    assert "Example GmbH" in reminder(invoice, date(2025, 4, 23))
