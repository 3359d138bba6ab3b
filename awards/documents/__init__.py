"""Printed documents, from plain data to PDF. Nothing here reads the register; `layouts/` holds the designs."""
