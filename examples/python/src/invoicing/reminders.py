"""Late fees, and the reminders that announce them."""

from datetime import date

from invoicing.invoice import Invoice

GRACE_DAYS = 7
FEE_PER_WEEK = 250
HIGHEST_FEE = 4000


def days_overdue(invoice: Invoice, today: date) -> int:
    if invoice.balance == 0:
        return 0
    return max((today - invoice.due).days, 0)


def late_fee(invoice: Invoice, today: date) -> int:
    """After the grace period, a fee for each full week since the due date."""
    days = days_overdue(invoice, today)
    if days <= GRACE_DAYS:
        return 0
    return min(days // 7 * FEE_PER_WEEK, HIGHEST_FEE)


def reminder(invoice: Invoice, today: date) -> str | None:
    if days_overdue(invoice, today) == 0:
        return None
    owed = invoice.balance + late_fee(invoice, today)
    return f"Dear {invoice.customer.name}, please pay EUR {owed / 100:.2f}."
