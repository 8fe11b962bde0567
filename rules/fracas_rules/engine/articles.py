"""The reference's articles on what the engine adds to every rule set."""

from functools import cache

from msgspec.structs import replace

from fracas_rules.engine.charts import package_reference
from fracas_rules.engine.full_ruleset import AnyFullRuleSet
from fracas_schema.answers import Article

_IN_EVERY_RULE_SET = ("effects", "bouts", "shared-initiative")


@cache
def engine_articles(full: AnyFullRuleSet | None) -> tuple[Article, ...]:
    articles = package_reference(__package__, "articles.toml").articles
    if full is None:
        return tuple(article for article in articles if article.id in _IN_EVERY_RULE_SET)
    return tuple(replace(each, origin=full.morale_origin) if each.id == "morale" else each for each in articles)
