import pytest

from invoicing.tax import Customer, vat_on, vat_percent


@pytest.mark.parametrize(("country", "percent"), [("DE", 19), ("FR", 20), ("IE", 23)])
def test_consumers_pay_their_own_countrys_rate(country, percent):
    assert vat_percent(Customer("A consumer", country)) == percent


def test_exports_carry_no_vat():
    assert vat_percent(Customer("Example Inc.", "US")) == 0


def test_a_business_abroad_is_not_charged():
    assert vat_percent(Customer("Exemple SARL", "FR", vat_number="FR00123456789")) == 0


def test_vat_is_rounded_to_the_nearest_cent():
    customer = Customer("A consumer", "DE")
    assert vat_on(999, customer) == 190
    assert vat_on(1_001, customer) == 190
