"""What is likely: exact odds, scenarios, the choices that autoplay makes, and simulation.

The package is not called `odds`, because `fracas_rules.odds` is a function.
"""
