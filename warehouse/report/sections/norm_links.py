"""Which rating each idiom was given, by what rule, and what came close."""

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch


def context(database: Database) -> Row | None:
    sources = fetch(database, "from norm_sources order by source_order").to_dicts()
    links = fetch(database, "from norm_links order by rule, lower(idiom), idiom")
    near_misses = fetch(database, "from norm_near_misses order by similarity desc, idiom, closeness_rank")
    for source in sources:
        source["links"] = links.filter(source=source["source"]).to_dicts()
        source["near_misses"] = near_misses.filter(source=source["source"]).to_dicts()
    return {"sources": sources} if sources else None
