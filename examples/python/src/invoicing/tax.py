"""Value added tax, as charged by a seller in Germany."""

from dataclasses import dataclass

HOME_COUNTRY = "DE"
VAT_PERCENT = {"DE": 19, "FR": 20, "IE": 23}


@dataclass(frozen=True)
class Customer:
    name: str
    country: str
    vat_number: str | None = None


def vat_percent(customer: Customer) -> int:
    """Exports carry no VAT, and a business abroad accounts for its own."""
    if customer.country not in VAT_PERCENT:
        return 0
    if customer.vat_number and customer.country != HOME_COUNTRY:
        return 0
    return VAT_PERCENT[customer.country]


def vat_on(amount: int, customer: Customer) -> int:
    """Half a cent rounds up."""
    return (amount * vat_percent(customer) + 50) // 100
