from datetime import date

import pytest

from invoicing.invoice import Invoice
from invoicing.tax import Customer


@pytest.fixture
def invoice():
    """200 euros of work plus VAT, due on 31 March."""
    invoice = Invoice(Customer("Example GmbH", "DE"), issued=date(2025, 3, 1))
    invoice.add("Consulting", unit_price=10_000, quantity=2)
    return invoice
