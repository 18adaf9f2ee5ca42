import idiometry


def test_every_column_has_a_comment(study):
    described = "select comment from duckdb_columns() where column_name = 'per_million'"
    assert "× frequency /" in idiometry.sql(study, described)["comment"][0]
    undescribed = """
        select table_name, column_name from duckdb_columns()
        where database_name = 'warehouse' and schema_name = 'main' and coalesce(comment, '') = ''
    """
    users_own = {"List", 'the "item" {{ no }}', "line", "span_start_1", "empty"}
    assert {row for row in idiometry.sql(study, undescribed).rows() if row[1] not in users_own} == set()


def test_the_docs_site_works_offline(study, browser):
    before = (study / "out/warehouse.duckdb").read_bytes()
    with browser(idiometry.docs(study)) as page:
        page.get_by_role("heading", name="idiometry's warehouse").wait_for()
        page.goto(f"{page.url.partition('#')[0]}#!/model/model.idiometry.flexibility")
        page.get_by_text("Miller-Madow").first.wait_for()
        page.goto(f"{page.url.partition('#')[0]}#!/exposure/exposure.idiometry.profile_models")
        page.locator("a:visible", has_text="variational_profiles").first.wait_for()
    assert (study / "out/warehouse.duckdb").read_bytes() == before
