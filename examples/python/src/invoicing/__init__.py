"""Invoices for a small business. Every amount is a whole number of cents."""
