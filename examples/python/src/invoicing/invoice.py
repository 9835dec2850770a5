"""An invoice, from its first line to its last payment."""

import logging
from dataclasses import dataclass, field
from datetime import date, timedelta

from invoicing.discounts import Coupon, coupon_saving, volume_percent
from invoicing.tax import Customer, vat_on

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Line:
    description: str
    unit_price: int
    quantity: int

    @property
    def amount(self) -> int:
        full_price = self.unit_price * self.quantity
        return full_price - full_price * volume_percent(self.quantity) // 100


@dataclass
class Invoice:
    customer: Customer
    issued: date
    days_to_pay: int = 30
    coupon: Coupon | None = None
    lines: list[Line] = field(default_factory=list)
    paid: int = 0

    def add(self, description: str, unit_price: int, quantity: int = 1) -> None:
        if self.paid > 0:
            raise ValueError("an invoice cannot change once payment has begun")
        if quantity <= 0:
            raise ValueError("the quantity must be positive")
        self.lines.append(Line(description, unit_price, quantity))

    @property
    def due(self) -> date:
        return self.issued + timedelta(days=self.days_to_pay)

    @property
    def net(self) -> int:
        subtotal = sum(line.amount for line in self.lines)
        if self.coupon is None:
            return subtotal
        return subtotal - coupon_saving(self.coupon, subtotal, self.issued)

    @property
    def total(self) -> int:
        return self.net + vat_on(self.net, self.customer)

    @property
    def balance(self) -> int:
        return self.total - self.paid

    def pay(self, amount: int) -> None:
        if amount > self.balance:
            raise ValueError("the payment is more than the balance")
        self.paid += amount
        logger.info("%s paid %d cents", self.customer.name, amount)
