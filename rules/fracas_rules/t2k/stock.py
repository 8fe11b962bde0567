"""What a GM can start from, which is in `stock.toml`."""

from fracas_rules.kit import package_stock

STOCK = package_stock("fracas_rules.t2k")
